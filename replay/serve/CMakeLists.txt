find_package(Threads REQUIRED)

# What is answered, with no socket in sight.
add_library(beamcheck_api STATIC api.cpp call_log.cpp line_protocol.cpp spec.cpp state.cpp)
target_link_libraries(beamcheck_api PUBLIC beamcheck_transcript)

# A header-only cpp-httplib may have been packaged without gzip, which the server promises to take.
if(DEFINED HTTPLIB_IS_COMPILED AND NOT HTTPLIB_IS_COMPILED)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS
                                                       CPPHTTPLIB_ZLIB_SUPPORT)
  set_property(TARGET httplib::httplib APPEND PROPERTY INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endif()

add_library(beamcheck_serve STATIC connections.cpp http_server.cpp)
target_link_libraries(beamcheck_serve PUBLIC beamcheck_api PRIVATE httplib::httplib Threads::Threads)

find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)

# What must hold of any log, for every target that reads one.
add_library(beamcheck_log_checks STATIC log_checks.cpp)
target_link_libraries(beamcheck_log_checks PUBLIC beamcheck_services)
beamcheck_hide_from_fuzzer(beamcheck_log_checks)

add_library(beamcheck_json_mutator OBJECT EXCLUDE_FROM_ALL json_mutator.cpp)
target_link_libraries(beamcheck_json_mutator PUBLIC beamcheck_replay)
target_compile_options(beamcheck_json_mutator PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=all>)

beamcheck_add_fuzzer(archives SOURCES archives.cpp JSON
                     LIBRARIES beamcheck_log_checks LibArchive::LibArchive)
beamcheck_add_fuzzer(formats SOURCES formats.cpp JSON LIBRARIES beamcheck_log_checks)
beamcheck_add_fuzzer(notation SOURCES notation.cpp LIBRARIES beamcheck::engine fmt::fmt)
beamcheck_add_fuzzer(replies SOURCES replies.cpp LIBRARIES beamcheck_replay)
beamcheck_add_fuzzer(server SOURCES server.cpp JSON LIBRARIES beamcheck_services)
beamcheck_add_fuzzer(shell SOURCES shell.cpp LIBRARIES beamcheck_replay)
beamcheck_add_fuzzer(text SOURCES text.cpp LIBRARIES beamcheck_replay)
beamcheck_add_fuzzer(transcript SOURCES transcript.cpp JSON LIBRARIES beamcheck_log_checks)

# The commonest formats get a search of their own. `formats` takes any.
foreach(format exchanges har chat claude_code codex ktane)
  set(syntax JSON)
  if(format STREQUAL ktane)
    unset(syntax)
  endif()
  beamcheck_add_fuzzer(${format} SOURCES foreign_log.cpp ${syntax} LIBRARIES beamcheck_log_checks)
  target_compile_definitions(${format}_target PRIVATE BEAMCHECK_FUZZ_FORMAT=${format}_format)
endforeach()

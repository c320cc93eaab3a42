target_sources(beamcheck_import PRIVATE action_span.cpp chat.cpp conversation.cpp messages.cpp moves.cpp
                                        outcome.cpp)

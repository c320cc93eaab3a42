beamcheck_add_layer(beamcheck laser.cpp reflection.cpp table.cpp terminal_game.cpp)

diorama_layer(base LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS})

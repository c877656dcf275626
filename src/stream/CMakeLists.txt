diorama_layer(stream USES base)

diorama_layer(present USES base)

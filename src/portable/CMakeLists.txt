diorama_layer(portable USES base)

diorama_layer(image USES base)

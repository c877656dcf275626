diorama_layer(gpu USES base)

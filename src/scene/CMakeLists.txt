diorama_layer(scene USES base stream image text shader)

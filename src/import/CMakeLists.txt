diorama_layer(import USES base stream image)

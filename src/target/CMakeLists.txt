diorama_layer(target USES base stream image scene import gpu render present)

diorama_layer(render USES base portable stream image scene gpu raster)

diorama_layer(raster USES base portable)

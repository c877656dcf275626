diorama_layer(trace USES base portable)
diorama_load_on_first_use(diorama_trace EMBREE
  PACKAGE embree HEADER embree4/rtcore.h LIBRARY embree4)
diorama_load_on_first_use(diorama_trace DENOISER
  PACKAGE openimagedenoise HEADER OpenImageDenoise/oidn.h LIBRARY OpenImageDenoise)

diorama_layer(present USES base)

diorama_load_on_first_use(diorama_present CHAFA PACKAGE chafa LIBRARY chafa)

# cmake -DINPUT=file -DSYMBOL=name -DOUTPUT=header -P EmbedWords.cmake
#
# Writes a C array of the file's little-endian 32-bit words.
file(READ ${INPUT} bytes HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words ${bytes})
file(WRITE ${OUTPUT} "#pragma once\nconst uint32_t ${SYMBOL}[] = {${words}};\n")

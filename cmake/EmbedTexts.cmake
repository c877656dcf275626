# cmake -DFILES=list -DOUTPUT=header -P EmbedTexts.cmake
#
# Writes a C initialiser with the name and the text of each file.
set(rows "")
foreach(name ${FILES})
  file(READ ${name} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(APPEND rows "{\"${name}\", (const char[]){${bytes}0}},\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}")

#include "import/flame/xml.h"

#include <string.h>

#include "base/error.h"

const char *xml_attribute(const xml_element *element, const char *name) {
    for (const char **pair = element->attributes; *pair; pair += 2) {
        if (strcmp(pair[0], name) == 0) {
            return pair[1];
        }
    }
    return NULL;
}

const xml_element *xml_next_named(const xml_element *element, const char *name) {
    do {
        const xml_element *child = element->first_child;
        while (!child && element->parent && !element->next) {
            element = element->parent;
        }
        element = child ? child : element->next;
    } while (element && strcmp(element->name, name) != 0);
    return element;
}

#ifdef EXPAT_SONAME

#include <expat.h>

#include "base/os/library.h"

// clang-format off
#define EXPAT_FUNCTIONS(X) \
    X(XML_ParserCreate) X(XML_ExternalEntityParserCreate) X(XML_ParserFree) X(XML_SetUserData) \
    X(XML_SetElementHandler) X(XML_SetCharacterDataHandler) X(XML_Parse) X(XML_StopParser) \
    X(XML_GetErrorCode) X(XML_ErrorString) X(XML_GetCurrentLineNumber)
// clang-format on
LIBRARY_DEFINE(expat, EXPAT_FUNCTIONS)

typedef struct tree_builder {
    importer *job;
    arena *memory;
    XML_Parser parser;
    xml_element *open;
    xml_element *closed; // The last child of `open`, or NULL.
    ARRAY(char) text;
    bool failed;
} tree_builder;

static void stop(tree_builder *builder) {
    builder->failed = true;
    expat.XML_StopParser(builder->parser, XML_FALSE);
}

static const char *keep(tree_builder *builder, const char *text, size_t size) {
    char *copy = IMPORTER_NEW(builder->job, builder->memory, char, size + 1);
    if (!copy) {
        stop(builder);
        return "";
    }
    return size > 0 ? memcpy(copy, text, size) : copy;
}

static void open_element(void *context, const char *name, const char **attributes) {
    tree_builder *builder = context;
    size_t count = 0;
    while (attributes[count]) {
        count++;
    }
    xml_element *element = IMPORTER_NEW(builder->job, builder->memory, xml_element, 1);
    const char **kept = IMPORTER_NEW(builder->job, builder->memory, const char *, count + 1);
    if (!element || !kept) {
        stop(builder);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        kept[i] = keep(builder, attributes[i], strlen(attributes[i]));
    }
    *element =
        (xml_element){keep(builder, name, strlen(name)), kept, "",
                      (uint32_t)expat.XML_GetCurrentLineNumber(builder->parser), builder->open};
    *(builder->closed ? &builder->closed->next : &builder->open->first_child) = element;
    builder->open = element;
    builder->closed = NULL;
    builder->text.count = 0;
}

static void close_element(void *context, const char *name) {
    (void)name;
    tree_builder *builder = context;
    if (builder->failed) {
        return;
    }
    if (!builder->closed) {
        builder->open->text = keep(builder, builder->text.at, builder->text.count);
    }
    builder->closed = builder->open;
    builder->open = builder->open->parent;
}

static void add_text(void *context, const char *text, int size) {
    tree_builder *builder = context;
    size_t start = builder->text.count;
    if (!ARRAY_RESIZE(builder->text, start + (size_t)size)) {
        (void)FAIL_MEMORY(builder->job->error);
        stop(builder);
    } else if (size > 0) {
        memcpy(builder->text.at + start, text, (size_t)size);
    }
}

static enum XML_Error build(tree_builder *builder, xml_element *top, const void *bytes,
                            size_t size) {
    *top = (xml_element){"", NULL, ""};
    builder->open = top;
    builder->closed = NULL;
    expat.XML_SetUserData(builder->parser, builder);
    expat.XML_SetElementHandler(builder->parser, open_element, close_element);
    expat.XML_SetCharacterDataHandler(builder->parser, add_text);
    expat.XML_Parse(builder->parser, bytes, (int)size, XML_TRUE);
    return expat.XML_GetErrorCode(builder->parser);
}

const xml_element *xml_parse(importer *job, arena *memory, const void *bytes, size_t size) {
    xml_element *top = IMPORTER_NEW(job, memory, xml_element, 1);
    if (!top || !library_load(&expat_library, EXPAT_SONAME, "reading flames", job->error)) {
        return NULL;
    }
    XML_Parser whole = expat.XML_ParserCreate(NULL);
    tree_builder builder = {job, memory, whole};
    enum XML_Error problem = whole ? build(&builder, top, bytes, size) : XML_ERROR_NO_MEMORY;
    XML_Parser several = NULL;
    if (problem == XML_ERROR_JUNK_AFTER_DOC_ELEMENT) {
        // flam3 writes flames one after another, which XML allows only in an entity.
        builder.parser = several = expat.XML_ExternalEntityParserCreate(whole, "", NULL);
        problem = several ? build(&builder, top, bytes, size) : XML_ERROR_NO_MEMORY;
    }
    if (problem == XML_ERROR_NO_MEMORY) {
        (void)FAIL_MEMORY(job->error);
    } else if (problem != XML_ERROR_NONE && !builder.failed) {
        error_set(job->error, DIO_BAD_FILE, "line %lu: it is not sound XML: %s",
                  (unsigned long)expat.XML_GetCurrentLineNumber(builder.parser),
                  expat.XML_ErrorString(problem));
    }
    expat.XML_ParserFree(several);
    expat.XML_ParserFree(whole);
    ARRAY_FREE(builder.text);
    return problem == XML_ERROR_NONE && !builder.failed ? top : NULL;
}

#else

const xml_element *xml_parse(importer *job, arena *memory, const void *bytes, size_t size) {
    (void)memory, (void)bytes, (void)size;
    error_set(job->error, DIO_UNSUPPORTED, "reading flames needs expat, which this build lacks");
    return NULL;
}

#endif

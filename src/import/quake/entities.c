#include "import/quake/entities.h"

#include <math.h>

#include "base/text.h"

typedef struct entity_text {
    quake_session *session;
    reader input;
    ARRAY(dio_entity) entities;
    ARRAY(dio_entity_field) fields; // Of the entity that is being read.
} entity_text;

const char *dio_entity_value(const dio_entity *entity, const char *name) {
    for (uint32_t i = entity && name ? entity->field_count : 0; i > 0; i--) {
        if (strcmp(entity->fields[i - 1].name, name) == 0) {
            return entity->fields[i - 1].value;
        }
    }
    return "";
}

static bool read_number(const char **text, float *number) {
    const char *word = *text + strspn(*text, " \t");
    size_t size = strspn(word, "+-.0123456789eE");
    *text = word + size;
    double value = 0;
    bool is_number = text_to_number(word, size, &value) && fabs(value) < 1e9;
    *number = is_number ? (float)value : *number;
    return is_number;
}

void entity_numbers(const dio_entity *entity, const char *name, float *numbers, int count) {
    const char *text = dio_entity_value(entity, name);
    for (int i = 0; i < count && read_number(&text, &numbers[i]);) {
        i++;
    }
}

// The next character that is not space or in a comment, or 0 at the end.
static char read_mark(reader *input) {
    for (bool in_comment = false;;) {
        uint8_t mark = read_u8(input);
        in_comment = mark == '/' || (in_comment && mark != '\n');
        if (mark == 0 || (mark > ' ' && !in_comment)) {
            return (char)mark;
        }
    }
}

static bool expected(const entity_text *text, const char *what) {
    return QUAKE_FAIL(text->session, "the entities lump: entity %zu lacks %s at byte %zu",
                      text->entities.count, what, text->input.position);
}

// From just after the opening quote. NULL on failure.
static const char *read_quoted(entity_text *text) {
    importer *job = text->session->job;
    const uint8_t *start = text->input.bytes + text->input.position;
    const uint8_t *end = memchr(start, '"', reader_left(&text->input));
    if (!end) {
        expected(text, "a closing quote");
        return NULL;
    }
    size_t length = (size_t)(end - start);
    read_bytes(&text->input, length + 1);
    char *copy = IMPORTER_NEW(job, job->description, char, length + 1);
    if (copy) {
        text_make_printable(memcpy(copy, start, length));
    }
    return copy;
}

static bool read_entity(entity_text *text) {
    importer *job = text->session->job;
    text->fields.count = 0;
    for (char mark; (mark = read_mark(&text->input)) != '}';) {
        dio_entity_field field = {0};
        bool read = (mark == '"' || expected(text, "a name in quotes or a closing brace")) &&
                    (field.name = read_quoted(text)) &&
                    (read_mark(&text->input) == '"' || expected(text, "a value in quotes")) &&
                    (field.value = read_quoted(text)) &&
                    (ARRAY_PUSH(text->fields, field) || FAIL_MEMORY(job->error));
        if (!read) {
            return false;
        }
    }
    dio_entity entity = {
        .fields = importer_keep(job, text->fields.at, text->fields.count, sizeof *text->fields.at),
        .field_count = (uint32_t)text->fields.count};
    if (!entity.fields) {
        return false;
    }
    entity.class_name = dio_entity_value(&entity, "classname");
    return ARRAY_PUSH(text->entities, entity) || FAIL_MEMORY(job->error);
}

bool entities_read(quake_session *session, reader input, dio_entity **entities, uint32_t *count) {
    importer *job = session->job;
    entity_text text = {session, input};
    bool read = true;
    for (char mark; read && (mark = read_mark(&text.input));) {
        read = (mark == '{' || expected(&text, "an opening brace")) && read_entity(&text);
    }
    // A map with no entities still has its world.
    read = read && (text.entities.count > 0 ||
                    ARRAY_PUSH(text.entities, (dio_entity){.class_name = "worldspawn"}) ||
                    FAIL_MEMORY(job->error));
    *count = (uint32_t)text.entities.count;
    *entities = read ? importer_keep(job, text.entities.at, *count, sizeof **entities) : NULL;
    ARRAY_FREE(text.entities);
    ARRAY_FREE(text.fields);
    return *entities;
}

#include "formats/groot/kept.h"

#include "formats/groot/markup.h"
#include "formats/json/shape.h"

void larch_keep_attributes(const xml_element *element, const char *const *known, attribute **extras) {
    for (size_t i = 0; i < element->attribute_count; i++)
        if (larch_word_index(known, element->attributes[i].name) < 0) arrput(*extras, element->attributes[i]);
}

void larch_keep_comments(const source *file, xml_span between, const char *name, attribute **extras) {
    attribute *comments = larch_read_xml_comments(file, between.start, between.end);
    for (size_t i = 0; i < arrlenu(comments); i++) {
        comments[i].name = name;
        arrput(*extras, comments[i]);
    }
}

void larch_keep_comments_of(const source *file, const xml_element *element, attribute **extras) {
    larch_keep_comments(file, element->before, KEPT_COMMENT, extras);
    larch_keep_comments(file, element->closing, KEPT_CLOSING_COMMENT, extras);
}

void larch_keep_element(const source *file, const xml_element *element, attribute **extras) {
    size_t end = element->whole.end + strcspn(file->text + element->whole.end, ">") + 1;
    const char *text = larch_work_text(file->text + element->whole.start, end - element->whole.start);
    arrput(*extras, ((attribute){KEPT_ELEMENT, text, element->at, element->at}));
}

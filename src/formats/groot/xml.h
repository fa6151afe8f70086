/* An XML file as elements that know their exact places. */
#ifndef LARCH_FORMATS_GROOT_XML_H
#define LARCH_FORMATS_GROOT_XML_H

#include "formats/reader.h"

/* Offsets in the file. */
typedef struct xml_span {
    size_t start, end;
} xml_span;

typedef struct xml_element {
    const char *name;
    position at; /* of its `<` */
    attribute *attributes;
    size_t attribute_count;
    size_t content;           /* the offset after its start tag; 0 if that also ends it */
    xml_span whole;           /* from its `<` to the end of its end tag's name, or of its attributes if it has none */
    xml_span before, closing; /* what lies between the tag before and its start tag, and its end tag */
    struct xml_element *parent, *first_child, *next;
} xml_element;

/* Sees each element as it starts, the top one at depth 0. Returning false, having reported why, ends the parse. */
typedef bool xml_admit_fn(void *context, const xml_element *element, size_t depth);

/* The top element. Null, with one error reported, if the file is malformed or an element is not admitted.
 * The elements and their arrays of attributes go in `memory`; their texts last as long as the job. */
const xml_element *larch_parse_xml(findings *found, const source *file, arena *memory, xml_admit_fn *admit,
                                   void *context);

static inline bool xml_is(const xml_element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

/* Null if the element has no such attribute. */
static inline const attribute *xml_attribute(const xml_element *element, const char *name) {
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0) return &element->attributes[i];
    return NULL;
}

/* Null if the attribute is missing or empty. */
static inline const char *xml_value(const xml_element *element, const char *name) {
    const attribute *found = xml_attribute(element, name);
    return found && *found->value ? found->value : NULL;
}

#endif

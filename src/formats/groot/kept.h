/* Markup that means nothing to Larch, kept in the model's `extras` so that it can be written back. An unknown attribute
 * is there under its own name. The names below have spaces, so no attribute has them. */
#ifndef LARCH_FORMATS_GROOT_KEPT_H
#define LARCH_FORMATS_GROOT_KEPT_H

#include "formats/groot/xml.h"

#define KEPT_COMMENT "XML comment"                 /* before the element */
#define KEPT_CLOSING_COMMENT "closing XML comment" /* after its children */
#define KEPT_ELEMENT "XML element"                 /* a child, as the file spells it */

/* In the brain's extras, this and the name of a model's entry follow the name of what belongs to that entry. */
#define KEPT_IN_MODEL " in the model of "

/* `known` ends with null. */
void larch_keep_attributes(const xml_element *element, const char *const *known, attribute **extras);

void larch_keep_comments(const source *file, xml_span between, const char *name, attribute **extras);

/* Those before its start tag and before its end tag. */
void larch_keep_comments_of(const source *file, const xml_element *element, attribute **extras);

void larch_keep_element(const source *file, const xml_element *element, attribute **extras);

#endif

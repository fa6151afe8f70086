/* The inside of XML tags, read by the lenient rules of BehaviorTree.CPP's parser.
 *
 * libxml2 refuses what designers type there (`<`, `&&`, no space between attributes), turns line breaks into spaces,
 * gives attributes no position, and takes quadratic time over many attributes or many different names. So names and
 * attributes are read from the source, and libxml2 parses an outline: the same text, byte for byte in place, with each
 * element named `e` and all that it need not see blanked. */
#ifndef LARCH_FORMATS_GROOT_MARKUP_H
#define LARCH_FORMATS_GROOT_MARKUP_H

#include "formats/reader.h"

/* Why a file is not XML that Larch reads. `message` is null if nothing is wrong. */
typedef struct markup_fault {
    size_t offset;
    const char *code, *message;
} markup_fault;

/* Each `<` in an outline begins a start or end tag. It ends early, before the markup that has the fault, if any. */
typedef struct outline {
    char *text; /* terminated; from larch_work_resize */
    size_t size;
    markup_fault fault;
} outline;

outline larch_outline_xml(const source *file);

/* The length of the XML name at `text`, or 0. */
size_t larch_measure_xml_name(const char *text);

/* Appends to `attributes` those that follow a tag's name, from `*offset`, which it leaves at the tag's `>` or `/>`. The
 * tag must be in the outline. */
markup_fault larch_read_xml_attributes(const source *file, size_t *offset, attribute **attributes);

/* The text or CDATA section at that offset, without the white space around it. Null if there is none. */
const char *larch_read_xml_text(const source *file, size_t offset);

/* The inside of each comment from `start` to `end`, where there are no tags, as an attribute without a name. */
attribute *larch_read_xml_comments(const source *file, size_t start, size_t end);

#endif

/* XML text, built in order and indented by two spaces. */
#ifndef LARCH_FORMATS_GROOT_XML_TEXT_H
#define LARCH_FORMATS_GROOT_XML_TEXT_H

#include "model/brain.h"
#include "model/findings.h"

/* All zero is empty. */
typedef struct xml_text {
    char *text;
    const char **open;
    bool in_tag;     /* the innermost element can still take attributes */
    size_t replaced; /* characters that XML forbids, which were written as U+FFFD */
} xml_text;

void larch_declare_xml(xml_text *out);
void larch_open_element(xml_text *out, const char *name);

/* Nothing if `value` is null. */
void larch_put_attribute(xml_text *out, const char *name, const char *value);

void larch_close_element(xml_text *out);

/* Closes an element that has no children with `text` in it. Takes null. */
void larch_close_with_text(xml_text *out, const char *text);

/* Of what the reader has kept (kept.h): the comments that go before an element, its attributes, and what follows its
 * children. */
void larch_put_kept_comments(xml_text *out, const attribute *extras);
void larch_put_kept_attributes(xml_text *out, const attribute *extras);
void larch_put_kept_content(xml_text *out, const attribute *extras);

bool larch_is_xml_name(const char *name);

/* Whether XML can hold each of its characters. */
bool larch_fits_xml(const char *text);

/* Warns if characters have been replaced. */
void larch_report_replacements(const xml_text *out, findings *found, position at);

const char *larch_finish_xml(xml_text *out);

#endif

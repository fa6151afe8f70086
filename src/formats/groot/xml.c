/* libxml2 parses the outline (markup.h) and says when elements start and end. The n-th event is the n-th tag, so a
 * cursor that keeps step finds each one in the source. */
#include "formats/groot/xml.h"

#include "formats/groot/markup.h"

#include <libxml/parser.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError parser_error;
#else
typedef xmlError parser_error;
#endif

typedef struct builder {
    findings *found;
    const source *file;
    arena *memory;
    xml_admit_fn *admit;
    void *context;

    outline markup;
    xmlParserCtxt *parser;
    size_t fed, cursor; /* how far libxml2 has been given the outline, and how far it has reported tags */
    bool refused;       /* an error has been reported */
    struct {
        int code;
        size_t offset;
        char message[160];
    } first_error; /* libxml2's; the later ones follow from it */

    xml_element *top, *open, *last_closed;
    size_t depth;
    attribute *scratch;
} builder;

static bool has_ended(const builder *b) {
    return b->refused || b->first_error.code;
}

static size_t next_tag(const builder *b) {
    const char *tag = memchr(b->markup.text + b->cursor, '<', b->markup.size - b->cursor);
    return tag ? (size_t)(tag - b->markup.text) : b->markup.size;
}

static const char *name_at(const builder *b, size_t offset) {
    const char *name = b->file->text + offset;
    return larch_work_text(name, larch_measure_xml_name(name));
}

static void report_fault(builder *b, markup_fault fault) {
    larch_error(b->found, larch_source_position(b->file, fault.offset), fault.code, "%s", fault.message);
}

/* ---- Elements ---- */

static const attribute *find_repeated(const attribute *attributes, size_t count) {
    enum { FEW = 12 };
    name_table seen = {0};
    for (size_t i = 0; i < count; i++) {
        if (count > FEW) {
            work_put(&seen, attributes[i].name, NULL);
            if (seen.count == i) return &attributes[i];
        } else {
            for (size_t earlier = 0; earlier < i; earlier++)
                if (strcmp(attributes[earlier].name, attributes[i].name) == 0) return &attributes[i];
        }
    }
    return NULL;
}

static bool read_attributes(builder *b, xml_element *element) {
    if (b->scratch) stbds_header(b->scratch)->length = 0;
    markup_fault fault = larch_read_xml_attributes(b->file, &b->cursor, &b->scratch);
    if (fault.message) {
        report_fault(b, fault);
        return false;
    }
    size_t count = arrlenu(b->scratch);
    if (!count) return true;
    element->attributes = larch_arena_copy(b->memory, b->scratch, count * sizeof(attribute));
    element->attribute_count = count;
    const attribute *repeated = find_repeated(element->attributes, count);
    if (repeated)
        larch_error(b->found, repeated->at, "malformed-xml", "<%s> has the attribute '%s' twice; expected it once",
                    larch_excerpt(element->name), larch_excerpt(repeated->name));
    return !repeated;
}

static void attach(builder *b, xml_element *element) {
    element->parent = b->open;
    if (!b->open)
        b->top = element;
    else if (b->open->first_child)
        b->last_closed->next = element;
    else
        b->open->first_child = element;
    b->open = element;
}

static bool read_end_tag(builder *b) {
    size_t tag = next_tag(b), length = strlen(b->open->name);
    b->open->closing = (xml_span){b->cursor, tag};
    b->cursor = tag + strlen("</");
    b->open->whole.end = b->cursor + length;
    const char *name = b->file->text + b->cursor;
    if (larch_measure_xml_name(name) == length && memcmp(name, b->open->name, length) == 0) return true;
    const char *open = larch_excerpt(b->open->name);
    larch_error(b->found, larch_source_position(b->file, tag), "malformed-xml",
                "</%s> does not close <%s> from line %u; expected </%s>", larch_excerpt(name_at(b, b->cursor)), open,
                b->open->at.line, open);
    return false;
}

/* Running out of memory in these two jumps out through libxml2, which then holds nothing but its context. */
static void start_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                          int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                          const xmlChar **attributes) {
    (void)name, (void)prefix, (void)uri, (void)namespace_count, (void)namespaces;
    (void)attribute_count, (void)defaulted_count, (void)attributes;
    builder *b = context;
    if (has_ended(b)) return;
    size_t tag = next_tag(b);
    xml_element *element = SCRATCH_ARRAY(b->memory, xml_element, 1);
    element->name = name_at(b, tag + 1);
    element->at = larch_source_position(b->file, tag);
    element->before = (xml_span){b->cursor, tag};
    b->cursor = tag + 1 + strlen(element->name);
    attach(b, element);
    b->refused = !read_attributes(b, element) || !b->admit(b->context, element, b->depth++);
    element->whole = (xml_span){tag, b->cursor};
    if (b->file->text[b->cursor] == '>') element->content = b->cursor + 1;
}

static void end_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    builder *b = context;
    if (has_ended(b)) return;
    b->refused = b->open->content && !read_end_tag(b);
    b->last_closed = b->open;
    b->open = b->open->parent;
    b->depth--;
}

/* ---- Malformed files ---- */

static void note_error(void *context, parser_error *error) {
    builder *b = context;
    if (has_ended(b) || error->level != XML_ERR_FATAL) return;
    long offset = xmlByteConsumed(b->parser);
    b->first_error.code = error->code;
    b->first_error.offset = offset < 0 ? b->cursor : (size_t)offset;
    const char *text = error->message ? error->message : "";
    for (size_t i = 0; text[i] >= ' ' && text[i] <= '~' && i + 1 < sizeof b->first_error.message; i++)
        b->first_error.message[i] = text[i];
}

static markup_fault explain_error(const builder *b) {
    markup_fault fault = {b->first_error.offset, "malformed-xml"};
    int code = b->first_error.code;
    bool at_end = fault.offset >= b->markup.size;
    if (at_end && b->markup.fault.message) return b->markup.fault;
    if (at_end && b->open) {
        const char *open = larch_excerpt(b->open->name);
        fault.message =
            larch_work_format("the file ends inside <%s> from line %u; expected </%s>", open, b->open->at.line, open);
    } else if (code == XML_ERR_DOCUMENT_END && b->top) {
        fault.message = larch_work_format("found '%s' after </%s>; expected the end of the file",
                                          larch_excerpt(b->file->text + fault.offset), larch_excerpt(b->top->name));
    } else if (code == XML_ERR_DOCUMENT_EMPTY) {
        fault.message = "found no element here; expected <root>";
    } else {
        fault.message = larch_work_format("this is not well-formed XML: %s", b->first_error.message);
    }
    return fault;
}

/* BehaviorTree.CPP reads the first of several top elements. */
static bool is_second_top_element(const builder *b) {
    size_t tag = next_tag(b);
    return b->first_error.code == XML_ERR_DOCUMENT_END && b->first_error.offset == tag && tag < b->markup.size &&
           b->markup.text[tag + 1] != '/';
}

static bool check_well_formed(builder *b) {
    if (b->first_error.code == XML_ERR_NO_MEMORY) larch_work_out_of_memory();
    markup_fault fault = b->markup.fault;
    if (b->first_error.code && !is_second_top_element(b)) fault = explain_error(b);
    if (fault.message)
        report_fault(b, fault);
    else if (b->first_error.code)
        larch_warn(b->found, larch_source_position(b->file, next_tag(b)), "ignored-element",
                   "everything after the first top element is ignored; expected the end of the file");
    return !fault.message;
}

/* ---- Driving libxml2 ---- */

/* After an error libxml2 would go on to the end of the file, so the file ends there. */
static int feed(void *context, char *buffer, int room) {
    builder *b = context;
    size_t size = has_ended(b) ? 0 : b->markup.size - b->fed;
    if (size > (size_t)room) size = (size_t)room;
    memcpy(buffer, b->markup.text + b->fed, size);
    b->fed += size;
    return (int)size;
}

static void free_parser(void *resource) {
    builder *b = resource;
    if (b->parser) xmlFreeParserCtxt(b->parser);
    b->parser = NULL;
}

static void run_parser(builder *b) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = start_element,
                             .endElementNs = end_element,
                             .serror = note_error};
    larch_work_defer(free_parser, b);
    xmlInitParser();
    b->parser = xmlCreateIOParserCtxt(&handler, b, feed, NULL, b, XML_CHAR_ENCODING_NONE);
    if (!b->parser) larch_work_out_of_memory();
    /* HUGE leaves depth and size to Larch's limits. It is safe because an outline has no DOCTYPE and no entities. */
    (void)xmlCtxtUseOptions(b->parser, XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE);
    (void)xmlParseDocument(b->parser);
    free_parser(b);
    /* Some versions stop without a word when an allocation fails. */
    if (!has_ended(b) && (!b->top || b->open)) larch_work_out_of_memory();
}

const xml_element *larch_parse_xml(findings *found, const source *file, arena *memory, xml_admit_fn *admit,
                                   void *context) {
    builder *b = WORK_NEW(builder);
    *b = (builder){found, file, memory, admit, context, .markup = larch_outline_xml(file)};
    run_parser(b);
    bool parsed = !b->refused && check_well_formed(b);
    larch_work_release(b->markup.text);
    arrfree(b->scratch);
    return parsed ? b->top : NULL;
}

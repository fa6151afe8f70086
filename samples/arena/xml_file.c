/* Parsing a table, and reporting its errors. */
#include "xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <limits.h>
#include <stdarg.h>
#include <string.h>

typedef struct complaint {
    uint32_t line;
    size_t number;
    char message[256];
} complaint;

void complain(xml_file *file, uint32_t line, const char *format, ...) {
    file->complaints =
        make_room(file->complaints, &file->complaint_capacity, file->complaint_count + 1, sizeof *file->complaints);
    complaint *fresh = &file->complaints[file->complaint_count];
    *fresh = (complaint){line, file->complaint_count++};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh->message, sizeof fresh->message, format, arguments);
    va_end(arguments);
}

/* ---- Lines. Each element and attribute has its own in `_private`. ---- */

static void *keep_line(xml_file *file, uint32_t line) {
    uint32_t *kept = pool_allocate(file->memory, 1, sizeof *kept);
    *kept = line;
    return kept;
}

static uint32_t kept_line(const void *kept) {
    return kept ? *(const uint32_t *)kept : 1;
}

uint32_t line_of(element e, const char *attribute) {
    const xmlAttr *found = attribute ? xmlHasProp(e.node, BAD_CAST attribute) : NULL;
    return kept_line(found && found->_private ? found->_private : e.node->_private);
}

/* libxml2 knows only the line on which a tag ends, so this goes over the tag's text again. */
static void note_lines(xml_file *file, xmlNode *node, const xmlParserInput *input) {
    const xmlChar *at = input->cur;
    uint32_t line = (uint32_t)input->line;
    while (at > input->base && *--at != '<') line -= *at == '\n';
    node->_private = keep_line(file, line);
    xmlChar quote = 0;
    for (xmlAttr *attribute = node->properties; attribute && at < input->cur; at++) {
        line += *at == '\n';
        if (quote) {
            if (*at == quote) quote = 0;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
            attribute->_private = keep_line(file, line);
            attribute = attribute->next;
        }
    }
}

/* ---- Parsing ---- */

static void start_element(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                          int namespace_count, const xmlChar **namespaces, int attribute_count, int default_count,
                          const xmlChar **attributes) {
    xmlParserCtxt *parser = context;
    xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, attribute_count, default_count,
                          attributes);
    if (parser->node) note_lines(parser->_private, parser->node, parser->input);
}

static void refuse_doctype(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id) {
    (void)name, (void)public_id, (void)system_id;
    xmlParserCtxt *parser = context;
    complain(parser->_private, (uint32_t)parser->input->line, "a DOCTYPE is not allowed");
    xmlStopParser(parser);
}

#if LIBXML_VERSION >= 21200
typedef const xmlError parse_error;
#else
typedef xmlError parse_error;
#endif

/* Those after the first are mostly its consequences. */
static void note_first_error(void *context, parse_error *error) {
    xml_file *file = context;
    if (file->complaint_count || error->level < XML_ERR_ERROR) return;
    complain(file, error->line > 0 ? (uint32_t)error->line : 1, "%.*s", (int)strcspn(error->message, "\n"),
             error->message);
}

static xmlDoc *parse(xml_file *file, larch_bytes bytes) {
    xmlParserCtxt *parser = bytes.size && bytes.size < INT_MAX ? xmlNewParserCtxt() : NULL;
    if (!parser) return NULL;
    parser->_private = file;
    parser->sax->startElementNs = start_element;
    parser->sax->internalSubset = refuse_doctype;
    xmlSetStructuredErrorFunc(file, note_first_error);
    xmlDoc *document = xmlCtxtReadMemory(parser, bytes.data, (int)bytes.size, NULL, NULL, XML_PARSE_NONET);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser);
    return document;
}

element xml_open(xml_file *file, larch_bytes bytes, const char *root_name) {
    file->document = parse(file, bytes);
    element root = {file, xmlDocGetRootElement(file->document)};
    if (!file->complaint_count && !root.node)
        complain(file, 1, "expected <%s>, but the file is empty", root_name);
    else if (!file->complaint_count && !xmlStrEqual(root.node->name, BAD_CAST root_name))
        complain(file, line_of(root, NULL), "expected <%s>, not <%s>", root_name, root.node->name);
    if (file->complaint_count || !root.node) return (element){file, NULL};
    root.node->psvi = file;
    return root;
}

/* ---- Closing. What has been asked for has a mark in `psvi`. ---- */

static void complain_of_the_unread(element e) {
    for (const xmlAttr *attribute = e.node->properties; attribute; attribute = attribute->next)
        if (!attribute->psvi)
            complain(e.file, kept_line(attribute->_private), "<%s> has no attribute '%s'", e.node->name,
                     attribute->name);
    for (xmlNode *node = e.node->children; node; node = node->next) {
        element child = {e.file, node};
        if (node->type == XML_ELEMENT_NODE && node->psvi)
            complain_of_the_unread(child);
        else if (node->type == XML_ELEMENT_NODE)
            complain(e.file, line_of(child, NULL), "<%s> does not belong in <%s>", node->name, e.node->name);
        else if ((node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) && !xmlIsBlankNode(node))
            complain(e.file, line_of(e, NULL), "text does not belong in <%s>", e.node->name);
    }
}

static int compare_complaints(const void *first, const void *second) {
    const complaint *a = first, *b = second;
    if (a->line != b->line) return a->line < b->line ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

bool xml_close(xml_file *file) {
    element root = {file, xmlDocGetRootElement(file->document)};
    if (root.node && root.node->psvi) complain_of_the_unread(root);
    xmlFreeDoc(file->document);
    if (!file->complaint_count) return true;
    qsort(file->complaints, file->complaint_count, sizeof *file->complaints, compare_complaints);
    for (const complaint *c = file->complaints; c < file->complaints + file->complaint_count; c++)
        file->source->report(file->source->context,
                             &(larch_diagnostic){LARCH_ERROR, file->path, c->line, 0, "bad-table", c->message});
    free(file->complaints);
    return false;
}

/* The holes of outlines/groot.xsd, each a line with a comment such as <!-- @nodes -->.
 *
 * XSD 1.0 cannot offer a choice between named elements and any other. So in the generic schema the nodes are global
 * elements and a child is a lax wildcard, which checks those that it knows. In a game's, a child is a choice of them.
 */
#include "cli/schemas/schemas.h"
#include "formats/groot/groot.h"
#include "formats/groot/stand_ins.h"
#include "formats/groot/xml_text.h"
#include "formats/json/quote.h"

#include <libxml/tree.h>

typedef struct xsd {
    xml_text out;
    const subject *about;
    known_node *nodes; /* the subject's, and those that only Groot files have; an stb_ds array */
} xsd;

/* ---- Writing ---- */

/* XML has no way to write most control characters, or U+FFFE and U+FFFF. */
static const char *writable(const char *text) {
    char *kept = NULL;
    while (*text) {
        size_t length = *text == '\n' || *text == '\t' ? 1 : larch_printable_length(text);
        bool allowed = length && strncmp(text, "\xEF\xBF\xBE", 3) != 0 && strncmp(text, "\xEF\xBF\xBF", 3) != 0;
        text_append(&kept, allowed ? larch_work_text(text, length) : "\xEF\xBF\xBD");
        text += length ? length : 1;
    }
    return text_finish(&kept);
}

/* Opens an element with one attribute, or with none if `name` is null. */
static void open_tag(xsd *schema, const char *tag, const char *name, const char *value) {
    larch_open_element(&schema->out, tag);
    if (name) larch_put_attribute(&schema->out, name, writable(value));
}

static void close_tags(xsd *schema, int count) {
    while (count--) larch_close_element(&schema->out);
}

static void put_tag(xsd *schema, const char *tag, const char *name, const char *value) {
    open_tag(schema, tag, name, value);
    close_tags(schema, 1);
}

static void put_documentation(xsd *schema, const char *text) {
    if (!text) return;
    open_tag(schema, "xs:annotation", NULL, NULL);
    open_tag(schema, "xs:documentation", NULL, NULL);
    larch_close_with_text(&schema->out, writable(text));
    close_tags(schema, 1);
}

static bool is_declarable(const char *name) {
    return xmlValidateNCName((const xmlChar *)name, 0) == 0 && strcmp(name, "xmlns") != 0;
}

/* A name for a type of the schema's own. A game's name may need its bytes spelt out. */
static const char *type_for(const char *kind, const char *name) {
    if (is_declarable(name)) return larch_work_format("%s-%s", kind, name);
    char *spelt = NULL;
    text_append(&spelt, kind);
    for (; *name; name++) text_append(&spelt, larch_work_format(".%02X", (unsigned char)*name));
    return text_finish(&spelt);
}

/* ---- Values ---- */

static void put_constants(xsd *schema) {
    const name_table *constants = &schema->about->constants;
    if (!schema->about->knows_game) put_tag(schema, "xs:pattern", "value", "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*");
    for (uint32_t i = 0; schema->about->knows_game && i < constants->count; i++)
        put_tag(schema, "xs:enumeration", "value", constants->entries[i].name);
}

static void put_enums(xsd *schema) {
    for (size_t i = 0; i < arrlenu(schema->about->enums); i++) {
        const larch_enum_def *def = schema->about->enums[i];
        open_tag(schema, "xs:simpleType", "name", type_for("enum", def->name));
        put_documentation(schema, def->description);
        open_tag(schema, "xs:restriction", "base", "xs:token");
        for (const larch_constant_def *constant = def->constants; constant->name; constant++)
            put_tag(schema, "xs:enumeration", "value", constant->name);
        for (const larch_constant_def *constant = def->constants; takes_numbers(def) && constant->name; constant++)
            put_tag(schema, "xs:enumeration", "value", larch_work_format("%d", constant->value));
        close_tags(schema, 2);
    }
}

/* The types that the port's text may have, with spaces between. Null if it may be any text. */
static const char *port_forms(const larch_port_def *port) {
    const char *blank = is_required(port) ? "" : " blank";
    if (port->direction != LARCH_IN) return larch_work_format("key%s", blank);
    if (port->list || port->type == LARCH_NONE || port->type == LARCH_STRING || port->type == LARCH_RECORD) return NULL;
    const char *literal = port->type == LARCH_ENUM ? type_for("enum", port->type_name) : larch_type_name(port->type);
    return larch_work_format("%s key expression%s", literal, blank);
}

/* The default is only described: as a `default`, one that does not fit its type would spoil the whole schema. */
static void put_port(xsd *schema, const larch_port_def *port) {
    const char *forms = port_forms(port), *text = describe_port(port);
    open_tag(schema, "xs:attribute", "name", port->name);
    if (is_required(port)) larch_put_attribute(&schema->out, "use", "required");
    put_documentation(schema,
                      port->default_value ? larch_work_format("%s Default: %s", text, port->default_value) : text);
    if (forms) {
        open_tag(schema, "xs:simpleType", NULL, NULL);
        put_tag(schema, "xs:union", "memberTypes", forms);
        close_tags(schema, 1);
    }
    close_tags(schema, 1);
}

static void put_hooks(xsd *schema) {
    for (int i = 0; i < HOOK_COUNT; i++) {
        open_tag(schema, "xs:attribute", "name", larch_hook_names[i]);
        put_documentation(schema, hook_descriptions[i]);
        close_tags(schema, 1);
    }
}

/* ---- Nodes under their own names ---- */

static bool has_own_element(const known_node *node) {
    larch_node_kind kind;
    return is_declarable(node->def.name) && !larch_is_groot_kind(node->def.name, &kind);
}

static void put_element(xsd *schema, const char *name, const char *description) {
    open_tag(schema, "xs:element", "name", name);
    larch_put_attribute(&schema->out, "type", type_for("node", name));
    put_documentation(schema, description);
    close_tags(schema, 1);
}

static void put_counts(xsd *schema, const known_node *parent) {
    uint32_t most = parent->most_children;
    larch_put_attribute(&schema->out, "minOccurs", larch_work_format("%u", parent->fewest_children));
    larch_put_attribute(&schema->out, "maxOccurs", most == ANY_NUMBER ? "unbounded" : larch_work_format("%u", most));
}

static void put_children(xsd *schema, const known_node *parent) {
    if (!parent->most_children) return;
    const known_node *only = parent->only_child_type;
    if (only)
        open_tag(schema, "xs:choice", NULL, NULL);
    else
        open_tag(schema, "xs:group", "ref", "node");
    put_counts(schema, parent);
    if (only) {
        put_element(schema, only->def.name, only->def.description);
        put_element(schema, larch_groot_kinds[only->def.kind], NULL);
    }
    close_tags(schema, 1);
}

/* Leaves the type open for more attributes. A leaf is "mixed" so that white space may stand between its tags. */
static void open_node_type(xsd *schema, const char *name, const known_node *node) {
    open_tag(schema, "xs:complexType", "name", type_for("node", name));
    if (!node->most_children) larch_put_attribute(&schema->out, "mixed", "true");
    put_children(schema, node);
    put_tag(schema, "xs:attributeGroup", "ref", "common");
}

static void define_node(xsd *schema, const known_node *node) {
    open_node_type(schema, node->def.name, node);
    if (is_call(node)) put_tag(schema, "xs:attributeGroup", "ref", "call");
    for (const larch_port_def *port = node->def.ports; port && port->name; port++)
        if (is_declarable(port->name)) put_port(schema, port);
    close_tags(schema, 1);
}

/* ---- Nodes as <Action ID="..."> and the like ---- */

/* An editor's palette may call an action a condition, so the two count as one. */
static bool has_kind(const known_node *node, const known_node *form) {
    return !is_call(node) && (node->def.kind == form->def.kind || (!node->most_children && !form->most_children));
}

/* Attributes cannot depend on the ID, so each port of each node of that kind is allowed. */
static void put_attributes_of_kind(xsd *schema, const known_node *form) {
    name_table ports = {0};
    open_tag(schema, "xs:simpleType", NULL, NULL);
    open_tag(schema, "xs:restriction", "base", "xs:string");
    for (const known_node *node = schema->nodes; node != arrend(schema->nodes); node++) {
        if (!has_kind(node, form)) continue;
        open_tag(schema, "xs:enumeration", "value", node->def.name);
        put_documentation(schema, node->def.description);
        close_tags(schema, 1);
        for (const larch_port_def *port = node->def.ports; port && port->name; port++)
            if (is_declarable(port->name)) work_put(&ports, port->name, schema);
    }
    close_tags(schema, 3);
    for (uint32_t i = 0; i < ports.count; i++) put_tag(schema, "xs:attribute", "name", ports.entries[i].name);
}

static void define_kind(xsd *schema, larch_node_kind kind) {
    known_node form = declared_node(&(larch_node_def){.kind = kind});
    open_node_type(schema, larch_groot_kinds[kind], &form);
    open_tag(schema, "xs:attribute", "name", "ID");
    larch_put_attribute(&schema->out, "use", "required");
    if (schema->about->knows_game) {
        put_attributes_of_kind(schema, &form);
    } else {
        larch_put_attribute(&schema->out, "type", "plainName");
        close_tags(schema, 1);
        put_tag(schema, "xs:anyAttribute", "processContents", "skip");
    }
    close_tags(schema, 1);
}

/* ---- What may stand where ---- */

static void put_elements(xsd *schema, bool (*wanted)(const known_node *node)) {
    for (const known_node *node = schema->nodes; node != arrend(schema->nodes); node++)
        if (has_own_element(node) && wanted(node)) put_element(schema, node->def.name, node->def.description);
}

static bool fits_anywhere(const known_node *node) {
    return !belongs_on_top(node) && !needs_its_parent(node);
}

static void put_common_elements(xsd *schema) {
    put_elements(schema, fits_anywhere);
    for (const char *const *kind = larch_groot_kinds; *kind; kind++)
        put_element(schema, *kind, "A node whose type is its ID.");
}

static void open_group(xsd *schema, const char *name) {
    open_tag(schema, "xs:group", "name", name);
    open_tag(schema, "xs:choice", NULL, NULL);
}

static void put_nodes(xsd *schema) {
    bool knows_game = schema->about->knows_game;
    open_group(schema, "node");
    if (knows_game)
        put_common_elements(schema);
    else
        put_tag(schema, "xs:any", "processContents", "lax");
    close_tags(schema, 2);

    open_group(schema, "topNode");
    put_tag(schema, "xs:group", "ref", "node");
    if (knows_game) put_elements(schema, belongs_on_top);
    close_tags(schema, 2);

    if (!knows_game) {
        put_common_elements(schema);
        put_elements(schema, belongs_on_top);
    }
    for (const known_node *node = schema->nodes; node != arrend(schema->nodes); node++)
        if (has_own_element(node)) define_node(schema, node);
    for (int kind = 0; larch_groot_kinds[kind]; kind++) define_kind(schema, (larch_node_kind)kind);
}

/* ---- The outline ---- */

static void copy_line(xsd *schema, const char *line) {
    static const struct {
        const char *mark;
        void (*fill)(xsd *schema);
    } holes[] = {{"<!-- @constants -->", put_constants},
                 {"<!-- @enums -->", put_enums},
                 {"<!-- @hooks -->", put_hooks},
                 {"<!-- @nodes -->", put_nodes}};
    for (size_t i = 0; i < COUNT_OF(holes); i++) {
        if (!strstr(line, holes[i].mark)) continue;
        arrsetlen(schema->out.open, strspn(line, " ") / 2); /* the outline's open elements only set the indent */
        holes[i].fill(schema);
        return;
    }
    text_append(&schema->out.text, line);
}

const char *xml_schema(const subject *about) {
    xsd schema = {.about = about};
    for (const known_node *node = about->nodes; node->def.name; node++)
        if (!larch_is_stand_in(node->def.name)) arrput(schema.nodes, *node);
    for (const larch_node_def *def = larch_stand_ins(); def->name; def++) arrput(schema.nodes, declared_node(def));
    for (const char *const *line = xml_outline; *line; line++) copy_line(&schema, *line);
    return larch_finish_xml(&schema.out);
}

/* A still picture of trees, in SVG. They grow to the right, so that a tree with many leaves is long and not wide. All
 * text is monospaced, which lets a box be sized without measuring fonts. */
#include "debug/read/reader.h"
#include "formats/groot/xml_text.h"

/* In pixels, but for the first two, which count letters and lines. */
enum {
    WIDEST_LINE = 48,
    MOST_DETAILS = 4,
    MARGIN = 20,
    GAP_ACROSS = 32,
    GAP_DOWN = 8,
    GAP_BETWEEN_TREES = 32,
    SIGN_WIDTH = 26,
    PADDING = 8,
    LINE_HEIGHT = 15,
    TITLE_TENTHS = 73, /* of a letter's width */
    DETAIL_TENTHS = 67
};

static const struct {
    const char *sign, *ink, *fill;
    const char *corner;
} looks[ROLE_COUNT] = {
    [ROLE_TOP] = {"\xE2\x97\x8F", "#1f2933", "#e4e7eb", "4"},
    [ROLE_SEQUENCE] = {"\xE2\x86\x92", "#1d4ed8", "#eff4ff", "4"},
    [ROLE_FALLBACK] = {"?", "#7e22ce", "#f7f0ff", "4"},
    [ROLE_PARALLEL] = {"\xE2\x87\x89", "#0e7490", "#ebfafd", "4"},
    [ROLE_CHOICE] = {"\xE2\x8B\x94", "#be185d", "#fdf0f6", "4"},
    [ROLE_DECORATOR] = {"\xE2\x97\x87", "#52606d", "#f5f7fa", "4"},
    [ROLE_CALL] = {"\xE2\x86\xB3", "#52606d", "#ffffff", "0"},
    [ROLE_CONDITION] = {"=", "#a16207", "#fefae8", "14"},
    [ROLE_ACTION] = {"\xE2\x96\xB8", "#15803d", "#effcf3", "4"},
};

typedef struct box {
    const char *lines[1 + MOST_DETAILS];
    uint32_t line_count;
    uint32_t first_child, last_child; /* 0 for a leaf */
    int64_t x, y, width, height;      /* y is the middle's */
    int64_t room;                     /* that it takes down the page, with all below it */
    int64_t next_top;                 /* while its children are placed */
} box;

/* ---- Text ---- */

/* Cuts a line to fit, and widens `columns` for it. East Asian letters, which take three bytes or more, are double. */
static const char *fit(const char *text, int64_t *columns) {
    char *kept = NULL;
    int64_t used = 0;
    for (; *text && used < WIDEST_LINE; used++) {
        size_t length = larch_printable_length(text);
        if (length)
            text_append_bytes(&kept, text, length);
        else
            arrput(kept, ' ');
        used += length >= 3;
        text += length ? length : 1;
    }
    if (*text) text_append(&kept, "\xE2\x80\xA6");
    *columns = used + (*text != 0);
    return text_finish(&kept);
}

static void add_line(box *own, const char *text) {
    int64_t columns, tenths = own->line_count ? DETAIL_TENTHS : TITLE_TENTHS;
    own->lines[own->line_count++] = fit(text, &columns);
    int64_t width = SIGN_WIDTH + columns * tenths / 10 + PADDING + 2;
    if (width > own->width) own->width = width;
}

static void write_lines(box *own, const saved_node *node) {
    const node_caption *caption = &node->caption;
    const char *name = *node->label ? node->label : *caption->tree ? caption->tree : caption->type;
    add_line(own, name);
    if (strcmp(name, caption->type) != 0)
        add_line(own, *node->label && *caption->tree ? larch_work_format("%s %s", caption->type, caption->tree)
                                                     : caption->type);
    for (uint32_t i = 0; i < caption->port_count && own->line_count <= MOST_DETAILS; i++) {
        const port_text *port = &caption->ports[i];
        uint32_t left = caption->port_count - i;
        if (own->line_count == MOST_DETAILS && left > 1)
            add_line(own, larch_work_format("and %u more", left));
        else
            add_line(own, strcmp(port->name, "code") == 0 ? port->text
                                                          : larch_work_format("%s: %s", port->name, port->text));
    }
    own->height = (int64_t)own->line_count * LINE_HEIGHT + PADDING + 2;
}

/* ---- Layout. A parent comes before its children, so sizes go up backwards and places come down forwards. ---- */

typedef struct extent {
    int64_t width, height;
} extent;

static void measure(const saved_brain *saved, box *boxes) {
    for (uint32_t i = saved->node_count; i-- > 0;) {
        box *own = &boxes[i];
        write_lines(own, &saved->nodes[i]);
        /* A parent that is taller than its children has them centred beside it. */
        own->next_top = own->room < own->height + GAP_DOWN ? (own->height + GAP_DOWN - own->room) / 2 : 0;
        if (own->room < own->height + GAP_DOWN) own->room = own->height + GAP_DOWN;
        if (saved->nodes[i].parent == NO_NODE) continue;
        box *parent = &boxes[saved->nodes[i].parent];
        parent->room += own->room;
        parent->first_child = i;
        if (!parent->last_child) parent->last_child = i;
    }
}

static void place(const saved_brain *saved, box *boxes, extent *page) {
    for (uint32_t i = 0; i < saved->node_count; i++) {
        box *own = &boxes[i], *parent = saved->nodes[i].parent == NO_NODE ? NULL : &boxes[saved->nodes[i].parent];
        own->x = parent ? parent->x + parent->width + GAP_ACROSS : MARGIN;
        own->y = parent ? parent->next_top : page->height; /* the top of its room, for now */
        own->next_top += own->y;
        *(parent ? &parent->next_top : &page->height) += own->room + (parent ? 0 : GAP_BETWEEN_TREES);
        if (own->x + own->width + MARGIN > page->width) page->width = own->x + own->width + MARGIN;
    }
    for (box *own = boxes + saved->node_count; own-- > boxes;) {
        int64_t half = (own->height + GAP_DOWN) / 2, highest = own->y + half, lowest = own->y + own->room - half;
        int64_t wanted = own->last_child ? (boxes[own->first_child].y + boxes[own->last_child].y) / 2 : highest;
        own->y = wanted < highest ? highest : wanted > lowest ? lowest : wanted;
    }
}

/* ---- Drawing ---- */

static void put_number_attribute(xml_text *out, const char *name, int64_t number) {
    larch_put_attribute(out, name, larch_work_format("%lld", (long long)number));
}

static void open_text(xml_text *out, int64_t x, int64_t y) {
    larch_open_element(out, "text");
    put_number_attribute(out, "x", x);
    put_number_attribute(out, "y", y);
}

static void draw_edge(xml_text *out, const box *parent, const box *child) {
    long long from = parent->x + parent->width;
    larch_open_element(out, "path");
    larch_put_attribute(out, "d",
                        larch_work_format("M%lld %lldH%lldV%lldH%lld", from, (long long)parent->y,
                                          from + GAP_ACROSS / 2, (long long)child->y, (long long)child->x));
    larch_close_element(out);
}

static const char *tooltip(const saved_node *node) {
    char *text = NULL;
    text_append(&text, larch_work_format("%s, %s:%u", node->caption.type, node->file, node->line));
    if (*node->caption.description) text_append(&text, larch_work_format("\n%s", node->caption.description));
    for (uint32_t i = 0; i < node->caption.port_count; i++)
        text_append(&text, larch_work_format("\n%s: %s", node->caption.ports[i].name, node->caption.ports[i].text));
    return text_finish(&text);
}

static void draw_node(xml_text *out, const saved_node *node, const box *own) {
    node_role role = node->caption.role;
    int64_t top = own->y - own->height / 2;
    larch_open_element(out, "g");
    larch_open_element(out, "title");
    larch_close_with_text(out, tooltip(node));
    larch_open_element(out, "rect");
    put_number_attribute(out, "x", own->x);
    put_number_attribute(out, "y", top);
    put_number_attribute(out, "width", own->width);
    put_number_attribute(out, "height", own->height);
    larch_put_attribute(out, "rx", looks[role].corner);
    larch_put_attribute(out, "fill", looks[role].fill);
    larch_put_attribute(out, "stroke", looks[role].ink);
    if (role == ROLE_CALL) larch_put_attribute(out, "stroke-dasharray", "4 2");
    larch_close_element(out);
    open_text(out, own->x + PADDING + 1, own->y + 5);
    larch_put_attribute(out, "font-size", "15");
    larch_put_attribute(out, "fill", looks[role].ink);
    larch_close_with_text(out, looks[role].sign);
    for (uint32_t i = 0; i < own->line_count; i++) {
        open_text(out, own->x + SIGN_WIDTH, top + ((int64_t)i + 1) * LINE_HEIGHT + 1);
        larch_put_attribute(out, "font-size", i ? NULL : "12");
        larch_put_attribute(out, "font-weight", i ? NULL : "bold");
        larch_put_attribute(out, "fill", i ? "#52606d" : "#1f2933");
        larch_close_with_text(out, own->lines[i]);
    }
    larch_close_element(out);
}

static void draw_brain(xml_text *out, const saved_brain *saved, const box *boxes) {
    larch_open_element(out, "g");
    larch_put_attribute(out, "fill", "none");
    larch_put_attribute(out, "stroke", "#9aa5b1");
    for (uint32_t i = 0; i < saved->node_count; i++)
        if (saved->nodes[i].parent != NO_NODE) draw_edge(out, &boxes[saved->nodes[i].parent], &boxes[i]);
    larch_close_element(out);
    for (uint32_t i = 0; i < saved->node_count; i++) draw_node(out, &saved->nodes[i], &boxes[i]);
}

const char *larch_draw_brains(const saved_brain *const *brains, size_t count) {
    box **boxes = WORK_ARRAY(box *, count);
    extent page = {MARGIN, MARGIN};
    for (size_t i = 0; i < count; i++) {
        boxes[i] = WORK_ARRAY(box, brains[i]->node_count);
        measure(brains[i], boxes[i]);
        place(brains[i], boxes[i], &page);
    }
    if (count) page.height += MARGIN - GAP_BETWEEN_TREES;

    xml_text out = {0};
    larch_declare_xml(&out);
    larch_open_element(&out, "svg");
    larch_put_attribute(&out, "xmlns", "http://www.w3.org/2000/svg");
    put_number_attribute(&out, "width", page.width);
    put_number_attribute(&out, "height", page.height);
    larch_put_attribute(&out, "viewBox",
                        larch_work_format("0 0 %lld %lld", (long long)page.width, (long long)page.height));
    larch_put_attribute(&out, "font-family", "'DejaVu Sans Mono', Menlo, Consolas, monospace");
    larch_put_attribute(&out, "font-size", "11");
    larch_open_element(&out, "rect");
    larch_put_attribute(&out, "width", "100%");
    larch_put_attribute(&out, "height", "100%");
    larch_put_attribute(&out, "fill", "#ffffff");
    larch_close_element(&out);
    for (size_t i = 0; i < count; i++) draw_brain(&out, brains[i], boxes[i]);
    larch_close_element(&out);
    return larch_finish_xml(&out);
}

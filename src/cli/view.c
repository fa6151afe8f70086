/* `larch view`: a tree or a recording as a page, a picture or lines of JSON. A tree is first made into a recording that
 * has nothing but brains. */
#include "cli/command.h"
#include "cli/console.h"
#include "cli/project.h"
#include "cli/saving.h"
#include "debug/page.h"
#include "debug/read/reader.h"
#include "debug/record/recorder.h"
#include "formats/fetch.h"

#include <libxml/xmlwriter.h>
#include <stdlib.h>
#include <strings.h>
#include <zlib.h>

enum { OUTPUT, CATALOG, INFER_NODES, TREE, OPTION_COUNT };
enum { LARGEST_RECORDING = 1 << 30, LARGEST_PAGE_DATA = 400 << 20 };

typedef enum view_kind { VIEW_PAGE, VIEW_PICTURE, VIEW_LINES } view_kind;

static const option options[OPTION_COUNT + 1] = {
    [OUTPUT] = {"-o", "FILE", "the file to write, ending in .html, .svg or .jsonl"},
    [CATALOG] = {"--catalog", "FILE", "the game's nodes (default: the nearest larch.json above a tree)"},
    [INFER_NODES] = {"--infer-nodes", NULL, "take undeclared nodes on trust, and find subtrees in files nearby"},
    [TREE] = {"--tree", "NAME", "for .svg: draw only this tree or subtree"},
};

static exit_status refuse(const char *path, const char *code, const char *message) {
    print_diagnostic(NULL, &(larch_diagnostic){LARCH_ERROR, path, .code = code, .message = message});
    return STATUS_FAILED;
}

/* ---- A tree ---- */

typedef struct tree_recording {
    FILE *stream;
    larch_allocator allocator;
    uint32_t brain_count;
    bool failed;
} tree_recording;

static void add_brain(void *context, const larch_program *program) {
    tree_recording *made = context;
    larch_snapshot record = {0};
    made->failed |= !larch_describe_brain(program, made->brain_count++, &made->allocator, &record);
    larch_write_block(record.bytes, write_to_stream, made->stream);
    larch_snapshot_free(&record);
}

/* Its warnings are for `larch check`. */
static void print_errors(void *context, const larch_diagnostic *diagnostic) {
    if (diagnostic->severity != LARCH_WARNING) print_diagnostic(context, diagnostic);
}

static bool record_tree(const arguments *given, larch_bytes *bytes) {
    const char *path = given->operands[0], *const *values = given->values;
    const char *catalog_path = values[CATALOG] ? values[CATALOG] : find_catalog(path);
    const larch_library *library = open_library(catalog_path, print_errors, NULL);
    if (!library) return false;
    memory_stream *gathered = open_memory_stream();
    tree_recording made = {gathered->stream, larch_allocator_or_default((larch_allocator){0})};
    larch_snapshot title = {0};
    if (!larch_make_title(path + strlen(folder_of(path)), larch_work_allocator(), &title)) larch_work_out_of_memory();
    larch_write_recording_header(title.bytes, write_to_stream, made.stream);
    larch_check_def def = {path,
                           *bytes,
                           .infer_nodes = values[INFER_NODES] || !catalog_path,
                           .neighbours = values[INFER_NODES] ? list_neighbours(path) : NULL,
                           .compiled = add_brain,
                           .context = &made};
    bool clean = larch_check_file(library, &def);
    if (made.failed) larch_work_out_of_memory();
    *bytes = finish_memory_stream(gathered);
    if (clean && !made.brain_count) refuse(path, "not-a-tree", "the file has no tree to show");
    return clean && made.brain_count;
}

/* ---- The three kinds ---- */

static void free_xml_buffer(void *buffer) {
    xmlBufferFree(buffer);
}

static const char *pack(larch_bytes lines) {
    uLongf size = compressBound((uLong)lines.size);
    Bytef *packed = larch_work_resize(NULL, size);
    xmlBufferPtr text = xmlBufferCreate();
    larch_work_defer(free_xml_buffer, text);
    if (!text || compress2(packed, &size, lines.data, (uLong)lines.size, 3) != Z_OK) larch_work_out_of_memory();
    xmlBufferSetAllocationScheme(text, XML_BUFFER_ALLOC_DOUBLEIT);
    xmlTextWriterPtr encoder = xmlNewTextWriterMemory(text, 0);
    bool encoded = encoder && xmlTextWriterWriteBase64(encoder, (const char *)packed, 0, (int)size) >= 0 &&
                   xmlTextWriterFlush(encoder) >= 0;
    xmlFreeTextWriter(encoder);
    if (!encoded) larch_work_out_of_memory();
    return (const char *)xmlBufferContent(text);
}

static const char *make_page(const char *path, larch_bytes lines) {
    const char *page = (const char *)larch_page, *marker = strstr(page, LARCH_PAGE_MARKER);
    if (!marker)
        print_line(stderr, "larch: error: this larch was built without the viewer's page; see Meson's option `viewer`");
    else if (lines.size > LARGEST_PAGE_DATA)
        refuse(path, "limit",
               "as JSON the recording is past the limit of 400 MiB for a page; record fewer units, or use a ring");
    else
        return larch_work_format("%.*s%s%s", (int)(marker - page), page, pack(lines),
                                 marker + strlen(LARCH_PAGE_MARKER));
    return NULL;
}

/* The node that stands for that tree and all below it, as a brain of its own; or null. */
static const saved_brain *find_branch(const saved_brain *saved, const char *name) {
    uint32_t first = 0, count = 1;
    while (first < saved->node_count && strcmp(saved->nodes[first].caption.tree, name) != 0) first++;
    if (first == saved->node_count) return NULL;
    const saved_node *nodes = saved->nodes + first;
    while (first + count < saved->node_count && nodes[count].parent != NO_NODE && nodes[count].parent >= first) count++;
    saved_brain *branch = WORK_NEW(saved_brain);
    branch->node_count = count;
    branch->nodes = memcpy(WORK_ARRAY(saved_node, count), nodes, count * sizeof *nodes);
    for (uint32_t i = 0; i < count; i++) branch->nodes[i].parent = i ? nodes[i].parent - first : NO_NODE;
    return branch;
}

static const char *make_picture(const char *path, const recording_reader *read, const char *tree_name) {
    const saved_brain **brains = NULL;
    for (uint32_t i = 0; i < read->brains.count && !(tree_name && brains); i++) {
        const saved_brain *saved = read->brains.entries[i].value;
        if (tree_name) saved = find_branch(saved, tree_name);
        if (saved) arrput(brains, saved);
    }
    if (brains) return larch_draw_brains(brains, arrlenu(brains));
    refuse(path, "unknown-tree",
           tree_name ? larch_work_format("there is no tree '%s'", tree_name) : "the recording has no tree");
    return NULL;
}

/* ---- The command ---- */

static bool choose_kind(const arguments *given, view_kind *kind) {
    static const char *const endings[] = {".html", ".svg", ".jsonl", NULL};
    const char *path = given->values[OUTPUT], *ending = path ? strrchr(path, '.') : NULL;
    int index = 0;
    while (ending && endings[index] && strcasecmp(ending, endings[index]) != 0) index++;
    if (!ending || !endings[index])
        return usage_error(given->command, "'view' needs -o with a file that ends in .html, .svg or .jsonl");
    *kind = (view_kind)index;
    if (given->values[TREE] && *kind != VIEW_PICTURE) return usage_error(given->command, "--tree is only for .svg");
    if (strcmp(true_path(path), true_path(given->operands[0])) == 0)
        return usage_error(given->command, "-o names the file that is to be read");
    return true;
}

static bool read_input(const char *path, larch_bytes *bytes) {
    findings found = {0};
    const fetched *file = larch_fetch(&(reader){.limits.file_bytes = LARGEST_RECORDING, .found = &found}, path,
                                      (larch_bytes){0}, (position){0});
    larch_findings_report(&found, print_diagnostic, NULL);
    if (file) *bytes = file->bytes;
    return file != NULL;
}

static exit_status view(const arguments *given) {
    const char *path = given->operands[0];
    view_kind kind = VIEW_PAGE;
    larch_bytes bytes;
    if (!choose_kind(given, &kind)) return STATUS_USAGE;
    if (!read_input(path, &bytes) || (!larch_is_recording(bytes) && !record_tree(given, &bytes))) return STATUS_FAILED;

    recording_reader read = {{.allocator = *larch_work_allocator()}};
    memory_stream *gathered = open_memory_stream();
    const char *problem = larch_transcribe(&read, bytes, write_to_stream, gathered->stream);
    larch_bytes lines = finish_memory_stream(gathered);
    if (!read.titled)
        return refuse(path, "bad-recording",
                      larch_work_format("the recording cannot be read: %s", problem ? problem : "it is empty"));
    if (problem)
        print_diagnostic(NULL, &(larch_diagnostic){LARCH_WARNING, path, .code = "cut-recording",
                                                   .message = larch_work_format(
                                                       "the recording is shown up to where it stops: %s", problem)});
    const char *text = kind == VIEW_PAGE      ? make_page(path, lines)
                       : kind == VIEW_PICTURE ? make_picture(path, &read, given->values[TREE])
                                              : lines.data;
    return text && save_or_print(given->values[OUTPUT], text) ? STATUS_DONE : STATUS_FAILED;
}

const command view_command = {
    .name = "view",
    .operand = "FILE",
    .summary = "show a tree or a recording as a web page or a picture",
    .details = "FILE is a tree of any format, or a recording that a game or `larch run --record`\n"
               "made. The ending of -o says what to write:\n\n"
               "  .html   one page that works offline: the tree, a timeline, the blackboard, and\n"
               "          why each node did or did not run\n"
               "  .svg    a still picture of the trees\n"
               "  .jsonl  the recording as lines of JSON\n\n"
               "Without a catalog, undeclared nodes are declared from their uses.",
    .options = options,
    .run = view,
};

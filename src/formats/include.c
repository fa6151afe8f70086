/* Which files a load reads, each once, and which reader gets each. */
#include "base/hash.h"
#include "formats/json/json.h"

typedef struct visit {
    bool finished;
} visit;

static char *with_forward_slashes(const char *path) {
    char *copy = larch_work_text(path, strlen(path));
    for (char *at = strchr(copy, '\\'); at; at = strchr(at, '\\')) *at = '/';
    return copy;
}

/* The length of what makes a path absolute: "/", "//", "C:/", or an archive's "pak://". 0 if it is relative. */
static size_t measure_root(const char *path) {
    size_t prefix = strcspn(path, ":/");
    if (path[prefix] == ':' && path[prefix + 1] == '/')
        prefix++;
    else if (prefix || *path != '/')
        return 0;
    return prefix + (path[prefix + 1] == '/' ? 2 : 1);
}

/* Takes out `.`, doubled slashes and each `..` that has a folder before it, in place. */
static char *normalise(char *path) {
    char *start = path + measure_root(path), *to = start;
    size_t folders = 0;
    for (const char *from = start; *from;) {
        size_t length = strcspn(from, "/");
        bool up = length == 2 && from[0] == '.' && from[1] == '.';
        if (up && folders) {
            folders--;
            while (to > start && *--to != '/') continue;
        } else if (length > 1 || (length == 1 && *from != '.')) {
            folders += !up;
            if (to > start) *to++ = '/';
            memmove(to, from, length);
            to += length;
        }
        from += length + (from[length] == '/');
    }
    *to = 0;
    return path;
}

const char *larch_locate_file(const char *includer, const char *written) {
    char *path = with_forward_slashes(written);
    if (measure_root(path)) return normalise(path);
    const char *beside = with_forward_slashes(includer), *slash = strrchr(beside, '/');
    return normalise(larch_work_format("%.*s%s", slash ? (int)(slash + 1 - beside) : 0, beside, path));
}

typedef void json_reader(reader *load, const json *root);

static void read_json(reader *load, const source *file, json_reader *own) {
    arena *values = larch_work_arena();
    const json *root = larch_parse_json_into(values, load->found, file);
    if (!root) return;
    bool foreign = !larch_json_member(root, "larch");
    editor format = foreign && larch_is_workspace(root) ? EDITOR_WORKSPACE
                    : foreign && larch_is_classic(root) ? EDITOR_CLASSIC
                                                        : EDITOR_LARCH;
    if (!load->include_depth) load->format = format;
    if (format == EDITOR_WORKSPACE)
        larch_read_workspace(load, root);
    else if (format == EDITOR_CLASSIC)
        larch_read_classic(load, root);
    else
        own(load, root);
    if (format != EDITOR_WORKSPACE) larch_arena_free(values); /* a workspace's later trees may read this one again */
}

static void read_by_content(reader *load, const source *file, json_reader *own) {
    load->content_hash = hash_more(hash_join(load->content_hash, hash_text(file->path)), file->text, file->size);
    size_t start = strspn(file->text, " \t\n");
    char first = file->text[start];
    if (first == '<') {
        if (!load->include_depth) load->format = EDITOR_GROOT;
        larch_read_groot(load, file);
    } else if (first == '{' || first == '[') {
        read_json(load, file, own);
    } else {
        const char *problem =
            first ? larch_work_format("starts with '%s'", larch_excerpt(file->text + start)) : "is empty";
        larch_error(load->found, larch_source_position(file, first ? start : 0), "unknown-format",
                    "the file %s; expected XML, which starts with '<', or JSON, which starts with '{'", problem);
        load->found->stopped = true;
    }
}

static visit *begin_visit(reader *load, const char *normal_path) {
    visit *state = WORK_NEW(visit);
    work_put(&load->files, normal_path, state);
    return state;
}

static void read_first_file(reader *load, const char *path, larch_bytes bytes, json_reader *own) {
    if (load->resolver.open) path = with_forward_slashes(path);
    load->brain->main_at = (position){path, 1, 1};
    visit *state = begin_visit(load, normalise(with_forward_slashes(path)));
    const source *file = larch_open_source(load, path, bytes, (position){.file = path});
    if (file) read_by_content(load, file, own);
    state->finished = true;
}

void larch_read_main_file(reader *load, const char *path, larch_bytes bytes) {
    read_first_file(load, path, bytes, larch_read_json_brain);
}

void larch_read_catalog_file(reader *load, const char *path, larch_bytes bytes) {
    read_first_file(load, path, bytes, larch_read_json_catalog);
}

void larch_read_include(reader *load, const source *includer, const char *path, position at) {
    if (!load->include_depth) arrput(load->includes, ((attribute){.value = path, .at = at}));
    path = larch_locate_file(includer->path, path);
    const visit *earlier = larch_names_get(&load->files, path);
    if (earlier && earlier->finished) return;
    if (earlier || load->include_depth >= load->limits.depth) {
        if (earlier)
            larch_error(load->found, at, "include-cycle", "'%s' includes itself by way of this include", path);
        else
            larch_error(load->found, at, "too-deep", "includes are nested deeper than the limit of %u (limits.depth)",
                        load->limits.depth);
        load->found->stopped = true;
        return;
    }
    visit *state = begin_visit(load, path);
    const source *file = larch_open_source(load, path, (larch_bytes){0}, at);
    /* A load that has stopped still names each missing file, but goes no deeper: links can spell one file in
     * exponentially many ways. */
    if (file && !load->found->stopped) {
        load->include_depth++;
        read_by_content(load, file, larch_read_json_brain);
        load->include_depth--;
    }
    if (load->reads_on && !load->include_depth) load->found->stopped = false;
    state->finished = true;
}

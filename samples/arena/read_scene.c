/* The scene: its map and spawn points, and the other files that it brings in. */
#include "files.h"
#include "readers.h"

#include <string.h>

/* A cell that is missing or wrong is off the map. */
static int32_t read_coordinate(element e, const char *name, int32_t size) {
    return read_number(e, name, 0, size - 1, has_attribute(e, name) ? -1 : REQUIRED);
}

cell read_cell(element e, const map *m) {
    int32_t x = read_coordinate(e, "x", m->width), y = read_coordinate(e, "y", m->height);
    return has_attribute(e, "x") && has_attribute(e, "y") ? (cell){x, y} : (cell){-1, -1};
}

cell read_walkable_cell(element e, const map *m) {
    cell c = read_cell(e, m);
    if (is_on_map(m, c) && !is_walkable(m, c)) complain(e.file, line_of(e, "x"), "%d,%d is in a wall", c.x, c.y);
    return c;
}

static area read_wall(element e, map *m) {
    cell corner = read_cell(e, m);
    bool placed = is_on_map(m, corner);
    int32_t width = read_number(e, "width", 1, m->width - (placed ? corner.x : 0), 1);
    int32_t height = read_number(e, "height", 1, m->height - (placed ? corner.y : 0), 1);
    for (int32_t y = corner.y; placed && y < corner.y + height; y++)
        memset(&m->walls[cell_index(m, (cell){corner.x, y})], true, (size_t)width);
    return (area){corner, {corner.x + width - 1, corner.y + height - 1}};
}

/* After an error it is the largest, so that what is on the map draws no further complaints. */
static int32_t read_side(element scene, const char *name) {
    int32_t side = read_number(scene, name, 1, LARGEST_MAP, REQUIRED);
    return side ? side : LARGEST_MAP;
}

static void read_map(element scene, rules *r) {
    map *m = &r->map;
    m->width = read_side(scene, "width");
    m->height = read_side(scene, "height");
    m->walls = pool_allocate(scene.file->memory, cell_count(m), sizeof *m->walls);
    RESERVE_ROWS(r->walls, scene, "wall");
    EACH_CHILD (e, scene, "wall") r->walls.rows[r->walls.count++] = read_wall(e, m);
}

/* ---- Spawn points ---- */

static void check_room(element e, const map *m, const spawn_point *point) {
    area around = area_around(m, point->at, point->radius);
    int32_t room = 0;
    for (int32_t y = around.low.y; y <= around.high.y && room < point->count; y++)
        for (int32_t x = around.low.x; x <= around.high.x; x++) room += is_walkable(m, (cell){x, y});
    if (room < point->count)
        complain(e.file, line_of(e, "count"), "'count' is %d, but the walkable cells within the radius number %d",
                 point->count, room);
}

static spawn_point read_spawn_point(element e, const rules *r) {
    spawn_point point = {read_row(e)};
    point.at = read_cell(e, &r->map);
    point.radius = read_number(e, "radius", 0, LARGEST_MAP, has_attribute(e, "radius") ? LARGEST_MAP : 0);
    point.count = read_number(e, "count", 0, MOST_MONSTERS, 1);
    point.respawn_ms = read_amount(e, "respawn_ms", 30000);
    point.channel = read_text(e, "channel", "world");
    point.outlasts_restart = read_choice(e, "on_restart", (const char *const[]){"reset", "keep", NULL});
    if (is_on_map(&r->map, point.at)) check_room(e, &r->map, &point);

    int32_t id = read_number(e, "monster_id", 1, LARGEST_NUMBER, REQUIRED);
    point.type = FIND_ROW(r->monsters, id);
    if (id && !point.type && r->monsters.rows)
        complain(e.file, line_of(e, "monster_id"), "there is no monster with id %d", id);
    point.keys = read_keys(e, point.type ? point.type->brain->program : NULL, 0);
    return point;
}

static void read_spawn_points(element scene, rules *r) {
    int32_t map_id = read_amount(scene, "map_id", 1);
    int64_t total = 0;
    RESERVE_ROWS(r->spawn_points, scene, "spawn");
    EACH_CHILD (e, scene, "spawn") {
        if (read_amount(e, "map_id", map_id) != map_id)
            complain(e.file, line_of(e, "map_id"), "this scene's map_id is %d", map_id);
        spawn_point point = read_spawn_point(e, r);
        r->spawn_points.rows[r->spawn_points.count++] = point;
        if (total <= MOST_MONSTERS && (total += point.count) > MOST_MONSTERS)
            complain(e.file, line_of(e, "count"), "a scene may have %d monsters at most", MOST_MONSTERS);
    }
    SORT_ROWS(scene.file, r->spawn_points);
}

/* ---- The files ---- */

static bool read_monsters_of(element scene, rules *r) {
    const rules_source *source = scene.file->source;
    xml_file table = {path_beside(&r->memory, source->scene, read_text(scene, "monsters", "monsters.xml")), source,
                      &r->memory};
    larch_bytes bytes;
    if (!source->files.open(source->files.context, table.path, &bytes)) {
        complain(scene.file, line_of(scene, "monsters"), "the monster table %s cannot be read", table.path);
        return false;
    }
    element root = xml_open(&table, bytes, "monsters");
    if (source->files.close) source->files.close(source->files.context, bytes);
    if (root.node) read_monster_table(root, r);
    return xml_close(&table);
}

rules *read_rules(const rules_source *source) {
    larch_bytes bytes;
    if (!source->files.open(source->files.context, source->scene, &bytes)) {
        source->report(source->context, &(larch_diagnostic){LARCH_ERROR, source->scene, .code = "unreadable",
                                                            .message = "the scene cannot be read"});
        return NULL;
    }
    rules *r = allocate(1, sizeof *r);
    r->library = source->library;
    xml_file file = {source->scene, source, &r->memory};
    element scene = xml_open(&file, bytes, "scene");
    if (source->files.close) source->files.close(source->files.context, bytes);

    bool table_is_sound = scene.node && read_monsters_of(scene, r);
    if (scene.node) {
        read_map(scene, r);
        read_spawn_points(scene, r);
        read_players(scene, r);
    }
    if (xml_close(&file) && table_is_sound) return r;
    free_rules(r);
    return NULL;
}

void free_rules(rules *r) {
    if (!r) return;
    for (size_t i = 0; i < r->brains.count; i++) larch_unload(r->library, r->brains.rows[i].program);
    pool_free(r->memory);
    free(r);
}

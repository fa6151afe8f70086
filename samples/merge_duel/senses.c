/* What trees can see of a camp. The leaves list candidates with their facts, in order of spot, and judge nothing: a
 * PickBest in the tree does that, and so gives a tie to the lower spot. */
#include "board.h"
#include "catalog.h"

/* A leaf's list is its first port. */
enum { LIST, ABOUT };

#define APPEND(call, facts) larch_out_append(call, LIST, larch_record_value(&(facts), sizeof(facts)))

static int cover_from(const camp *c, int tile_spot, int piece_spot) {
    if (!is_on_board(tile_spot) || !holds_fighter(c, piece_spot)) return 0;
    return look_from(&c->data->level, tile_of(tile_spot), range_of(c, piece_spot)).cover;
}

/* Among the pieces on the board of the same kind as this one; 0 if there are none. */
static int top_level_on_board(const camp *c, int spot) {
    int top = 0;
    for (int other = BAG_SLOTS; other < MAX_SPOTS; other++)
        if (c->at[other].kind == c->at[spot].kind && c->at[other].level > top) top = c->at[other].level;
    return top;
}

/* ---- Pieces ---- */

typedef struct piece_facts {
    int32_t spot, kind, level, quality, cover;
    float range;
    bool on_board, fights, maxed, kind_on_board, can_cover;
} piece_facts;

static const larch_field_def piece_fields[] = {
    {"spot", LARCH_INT, .description = "0 to 4 in the bag, then the tiles row by row."},
    {"kind", LARCH_INT, .description = "Its row in pieces.json."},
    {"level", LARCH_INT},
    {"quality", LARCH_INT, .description = "From 0, the commonest, to 4."},
    {"cover", LARCH_INT, .description = "Path tiles in its range; 0 in the bag."},
    {"range", LARCH_FLOAT, .description = "In tiles."},
    {"on_board", LARCH_BOOL},
    {"fights", LARCH_BOOL},
    {"maxed", LARCH_BOOL, .description = "It cannot gain a level."},
    {"kind_on_board", LARCH_BOOL, .description = "It or another of its kind is on the board."},
    {"can_cover", LARCH_BOOL, .description = "It is in the bag, and would reach the path from some free tile."},
    {0}};

static bool can_cover(const camp *c, int spot) {
    for (int tile_spot = BAG_SLOTS; tile_spot < MAX_SPOTS; tile_spot++)
        if (is_free_tile(c, tile_spot) && cover_from(c, tile_spot, spot) > 0) return true;
    return false;
}

static void append_piece(larch_call *call, const camp *c, int spot) {
    piece_facts facts = {.spot = spot,
                         .kind = c->at[spot].kind,
                         .level = c->at[spot].level,
                         .quality = row_of(c, spot)->quality,
                         .cover = cover_from(c, spot, spot),
                         .range = range_of(c, spot),
                         .on_board = is_on_board(spot),
                         .fights = holds_fighter(c, spot),
                         .maxed = is_maxed(c, spot),
                         .kind_on_board = top_level_on_board(c, spot) > 0,
                         .can_cover = !is_on_board(spot) && can_cover(c, spot)};
    APPEND(call, facts);
}

static larch_status list_pieces(larch_call *call) {
    const camp *c = camp_of(call);
    larch_out_clear(call, LIST);
    for (int spot = 0; spot < MAX_SPOTS; spot++)
        if (holds_piece(c, spot)) append_piece(call, c, spot);
    return LARCH_SUCCESS;
}

static larch_status list_targets(larch_call *call) {
    const camp *c = camp_of(call);
    effect skill = (effect)larch_in_enum(call, ABOUT);
    const camp *owner = aimed_at(c, skill);
    larch_out_clear(call, LIST);
    for (int spot = 0; spot < MAX_SPOTS; spot++)
        if (holds_piece(owner, spot) && is_target(c, skill, spot)) append_piece(call, owner, spot);
    return LARCH_SUCCESS;
}

/* ---- Pairs ---- */

typedef struct pair_facts {
    int32_t from, onto, kind, level, onto_cover;
    bool onto_board;
} pair_facts;

static const larch_field_def pair_fields[] = {
    {"from", LARCH_INT, .description = "The spot that is emptied."},
    {"onto", LARCH_INT, .description = "The spot of the piece that gains a level."},
    {"kind", LARCH_INT},
    {"level", LARCH_INT, .description = "Before the merge."},
    {"onto_cover", LARCH_INT, .description = "Path tiles in range of `onto`."},
    {"onto_board", LARCH_BOOL},
    {0}};

static larch_status list_pairs(larch_call *call) {
    const camp *c = camp_of(call);
    larch_out_clear(call, LIST);
    for (int onto = 0; onto < MAX_SPOTS; onto++) {
        if (!holds_piece(c, onto)) continue;
        int from = 0;
        while (from < MAX_SPOTS && !can_merge(c, from, onto)) from++;
        if (from == MAX_SPOTS) continue;
        pair_facts facts = {.from = from,
                            .onto = onto,
                            .kind = c->at[onto].kind,
                            .level = c->at[onto].level,
                            .onto_cover = cover_from(c, onto, onto),
                            .onto_board = is_on_board(onto)};
        APPEND(call, facts);
    }
    return LARCH_SUCCESS;
}

/* ---- Open tiles ---- */

typedef struct tile_facts {
    int32_t spot, cover, exit_distance, path_distance, nearest_step, level, quality;
    bool duplicate;
} tile_facts;

static const larch_field_def tile_fields[] = {
    {"spot", LARCH_INT},
    {"cover", LARCH_INT, .description = "Path tiles that the piece would have in range."},
    {"exit_distance", LARCH_INT, .description = "Steps from the last of those to the gate."},
    {"path_distance", LARCH_INT, .description = "To the nearest path tile."},
    {"nearest_step", LARCH_INT, .description = "How far that tile is from the entrance."},
    {"level", LARCH_INT, .description = "Of its holder; 0 if it is free."},
    {"quality", LARCH_INT, .description = "Of its holder."},
    {"duplicate", LARCH_BOOL, .description = "The board has a higher piece of its holder's kind."},
    {0}};

static larch_status list_tiles(larch_call *call) {
    const camp *c = camp_of(call);
    int piece_spot = larch_in_int(call, ABOUT);
    if (!holds_piece(c, piece_spot)) return larch_fail(call, "there is no piece at that spot");
    larch_out_clear(call, LIST);
    for (int spot = BAG_SLOTS; spot < MAX_SPOTS; spot++) {
        if (!has_ground(c, spot, OPEN)) continue;
        outlook view = look_from(&c->data->level, tile_of(spot), range_of(c, piece_spot));
        bool is_held = holds_piece(c, spot);
        tile_facts facts = {.spot = spot,
                            .cover = view.cover,
                            .exit_distance = view.exit_distance,
                            .path_distance = view.path_distance,
                            .nearest_step = view.nearest_step,
                            .level = c->at[spot].level,
                            .quality = is_held ? row_of(c, spot)->quality : 0,
                            .duplicate = is_held && top_level_on_board(c, spot) > c->at[spot].level};
        APPEND(call, facts);
    }
    return LARCH_SUCCESS;
}

/* ---- Buried tiles ---- */

typedef struct site_facts {
    int32_t spot;
    bool by_open, by_path, on_edge;
} site_facts;

static const larch_field_def site_fields[] = {
    {"spot", LARCH_INT},
    {"by_open", LARCH_BOOL, .description = "It shares a side with an open tile."},
    {"by_path", LARCH_BOOL, .description = "It shares a side with the path."},
    {"on_edge", LARCH_BOOL, .description = "It is on the rim of the board."},
    {0}};

static bool is_beside(const camp *c, int tile, ground wanted) {
    for (int other = 0; other < c->data->level.tile_count; other++)
        if (c->ground[other] == wanted && steps_between(&c->data->level, tile, other) == 1) return true;
    return false;
}

static larch_status list_dig_sites(larch_call *call) {
    const camp *c = camp_of(call);
    larch_out_clear(call, LIST);
    for (int spot = BAG_SLOTS; spot < MAX_SPOTS; spot++) {
        if (!is_dig_site(c, spot)) continue;
        site_facts facts = {.spot = spot,
                            .by_open = is_beside(c, tile_of(spot), OPEN),
                            .by_path = is_beside(c, tile_of(spot), PATH),
                            .on_edge = is_on_edge(&c->data->level, tile_of(spot))};
        APPEND(call, facts);
    }
    return LARCH_SUCCESS;
}

/* ---- Skills and monsters ---- */

static larch_status list_ready_skills(larch_call *call) {
    const camp *c = camp_of(call);
    larch_out_clear(call, LIST);
    for (const skill_slot *slot = c->skills; slot < c->skills + c->skill_count; slot++)
        if (is_ready(c, slot)) larch_out_append(call, LIST, larch_enum_value((int32_t)slot->acts_as));
    return LARCH_SUCCESS;
}

static larch_status find_threat(larch_call *call) {
    enum { SPOT, DISTANCE };
    const battlefield *map = &camp_of(call)->data->level;
    int step = foremost_step(camp_of(call));
    if (step < 0) return LARCH_FAILURE;
    larch_out_int(call, SPOT, spot_of(map->path[step]));
    larch_out_int(call, DISTANCE, map->path_length - 1 - step);
    return LARCH_SUCCESS;
}

/* ---- Functions ---- */

static void ask_free_tiles(larch_call *call) {
    larch_return(call, larch_int_value(count_spots(camp_of(call), is_free_tile)));
}

static void ask_bag_room(larch_call *call) {
    larch_return(call, larch_int_value(count_spots(camp_of(call), is_free_slot)));
}

static void ask_shovels(larch_call *call) {
    larch_return(call, larch_int_value(count_spots(camp_of(call), holds_shovel)));
}

static void ask_can_refresh(larch_call *call) {
    larch_return(call, larch_bool_value(can_refresh(camp_of(call))));
}

static void ask_has_shield(larch_call *call) {
    larch_return(call, larch_bool_value(camp_of(call)->has_shield));
}

/* ---- Definitions ---- */

#define LIST_PORT(name, type, of, most) \
    { name, type, LARCH_OUT, .type_name = (of), .list = true, .capacity = (most), .description = "Gets the list." }

bool define_senses(larch_library *library) {
    const larch_record_def records[] = {
        {"Piece", piece_fields, "A piece in the bag or on the board."},
        {"Pair", pair_fields, "Two pieces that can merge."},
        {"Tile", tile_fields, "An open tile, as a place for one piece."},
        {"DigSite", site_fields, "A buried tile."},
    };
    const larch_leaf_def leaves[] = {
        {"ListPieces", LARCH_CONDITION, .tick = list_pieces, .description = "Lists the camp's pieces, but no shovels.",
         .ports = PORTS(LIST_PORT("pieces", LARCH_RECORD, "Piece", MAX_SPOTS))},
        {"ListTargets", LARCH_CONDITION, .tick = list_targets,
         .description = "Lists the pieces that a skill may be aimed at. For Steal they are the rival's.",
         .ports = PORTS(LIST_PORT("pieces", LARCH_RECORD, "Piece", MAX_SPOTS),
                        {"skill", LARCH_ENUM, .type_name = "Skill", .description = "Which skill."})},
        {"ListPairs", LARCH_CONDITION, .tick = list_pairs,
         .description = "Lists each piece that can gain a level, with the first of its like.",
         .ports = PORTS(LIST_PORT("pairs", LARCH_RECORD, "Pair", MAX_SPOTS))},
        {"ListTiles", LARCH_CONDITION, .tick = list_tiles, .description = "Lists the open tiles, free or held.",
         .ports = PORTS(LIST_PORT("tiles", LARCH_RECORD, "Tile", MAX_TILES),
                        {"piece", LARCH_INT, .description = "The spot of the piece whose range counts."})},
        {"ListDigSites", LARCH_CONDITION, .tick = list_dig_sites, .description = "Lists the buried tiles.",
         .ports = PORTS(LIST_PORT("sites", LARCH_RECORD, "DigSite", MAX_TILES))},
        {"ListReadySkills", LARCH_CONDITION, .tick = list_ready_skills,
         .description = "Lists the skills whose cooldown is over. Transform is listed as what it has rolled.",
         .ports = PORTS(LIST_PORT("skills", LARCH_ENUM, "Skill", MAX_ACTIVES))},
        {"FindThreat", LARCH_CONDITION, .tick = find_threat,
         .description = "Finds the monster nearest to the gate. Fails if there is none.",
         .ports = PORTS({"spot", LARCH_INT, LARCH_OUT, .description = "Gets where it stands."},
                        {"distance", LARCH_INT, LARCH_OUT, .description = "Gets its steps to the gate."})},
    };
    const larch_function_def functions[] = {
        {"free_tiles", .call = ask_free_tiles, .result.type = LARCH_INT, .description = "Open tiles with no piece."},
        {"bag_room", .call = ask_bag_room, .result.type = LARCH_INT, .description = "Empty slots in the bag."},
        {"shovels", .call = ask_shovels, .result.type = LARCH_INT, .description = "Shovels in the bag."},
        {"can_refresh", .call = ask_can_refresh, .result.type = LARCH_BOOL,
         .description = "Whether the peaches and the pool are enough for a new bag."},
        {"has_shield", .call = ask_has_shield, .result.type = LARCH_BOOL, .description = "Whether a shield is up."},
    };
    bool defined = true;
    for (size_t i = 0; i < COUNT(records); i++) defined &= larch_define_record(library, &records[i]);
    for (size_t i = 0; i < COUNT(leaves); i++) defined &= larch_define_leaf(library, &leaves[i]);
    for (size_t i = 0; i < COUNT(functions); i++) defined &= larch_define_function(library, &functions[i]);
    return defined;
}

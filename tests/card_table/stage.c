#include "stage.h"

#include "common/diagnostics.h"
#include "common/paths.h"

#include <cJSON.h>

box stock_box;
static game staged;
game *const g = &staged;
static character plain = {.name = "plain", .max_life = 4};

static void open_stock_box(void) {
    ck_assert(open_box(&stock_box, NULL, print_diagnostic, NULL));
    plain.brain = larch_load(stock_box.library, tree_file(NULL, "card_table", "player.json").text);
    ck_assert_ptr_nonnull(plain.brain);
}

static void close_stock_box(void) {
    close_box(&stock_box);
}

static void clear_stage(void) {
    if (!g->world) return;
    ck_assert(!g->broken && larch_world_fault_count(g->world) == 0);
    (void)fclose(g->events);
    end_game(g);
    staged = (game){0};
}

void use_stage(TCase *tests) {
    tcase_add_unchecked_fixture(tests, open_stock_box, close_stock_box);
    tcase_add_checked_fixture(tests, NULL, clear_stage);
}

void stage(int seat, const char *name) {
    static const player_role roles[] = {CAPTAIN, MATE, MUTINEER, MUTINEER, STOWAWAY};
    clear_stage();
    game_def def = {&stock_box, 1, tmpfile(), .characters = {&plain, &plain, &plain, &plain, &plain}};
    for (int i = 0; name && i < stock_box.cast_count; i++)
        if (strcmp(stock_box.cast[i].name, name) == 0) def.characters[seat] = &stock_box.cast[i];
    ck_assert(def.events && (!name || def.characters[seat] != &plain) && start_game(g, &def));
    g->turn = seat;
    for (int i = 0; i < SEAT_COUNT; i++)
        g->players[i] = (player){g->players[i].character, g->players[i].mind, roles[i], .life = 3, .max_life = 4};
}

const char *logged(const char *what, const char *field) {
    static char values[4096];
    char line[256];
    int length = 0;
    ck_assert_int_eq(fseek(g->events, 0, SEEK_SET), 0);
    while (fgets(line, sizeof line, g->events)) {
        cJSON *event = cJSON_Parse(line);
        if (strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(event, "event")), what) == 0) {
            const cJSON *value = cJSON_GetObjectItem(event, field);
            size_t room = sizeof values - (size_t)length;
            length += cJSON_IsString(value) ? snprintf(values + length, room, " %s", value->valuestring)
                                            : snprintf(values + length, room, " %d", value->valueint);
            ck_assert_int_lt(length, sizeof values);
        }
        cJSON_Delete(event);
    }
    return length ? values + 1 : "";
}

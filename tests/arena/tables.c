/* A bad table or scene gets file, line and cause. */
#include "stage.h"

static const char *errors(void) {
    ck_assert_ptr_null(open_stage((arena_def){"scene.xml"}));
    return take_messages();
}

START_TEST(every_error_of_a_table_is_reported_in_one_run) {
    put_tables("<skill id='1' name='bite'/>\n"
               "<skill id='1' name='again'/>\n"
               "<monster id='1' name='wolf' hp='0'\n"
               "         sight='3' drop_group='7'\n"
               "         rank='king'>\n"
               "  <skill id='2' probability='30'/>\n"
               "  <keys flee_below='soon' mood='1' phase_thresholds='0.5;'/>\n"
               "  <loot/>\n"
               "</monster>\n"
               "<monster name='imp' brain='summon' leash_range='3'>stray</monster>",
               DEN);
    ck_assert_str_eq(errors(),
                     "monsters.xml:2: id 1 is already used on line 1\n"
                     "monsters.xml:3: 'hp' must be a whole number from 1 to 1000000000, not \"0\"\n"
                     "monsters.xml:4: there is no drop group with id 7\n"
                     "monsters.xml:4: <monster> has no attribute 'sight'\n"
                     "monsters.xml:5: 'rank' must be normal, elite or boss, not \"king\"\n"
                     "monsters.xml:6: 'probability' must be a number from 0 to 1, not \"30\"\n"
                     "monsters.xml:6: there is no skill with id 2\n"
                     "monsters.xml:7: 'flee_below' must be of type float, not \"soon\"\n"
                     "monsters.xml:7: the brain 'monster' has no key 'mood'\n"
                     "monsters.xml:7: 'phase_thresholds' must be up to 8 of float with ';' between, not \"0.5;\"\n"
                     "monsters.xml:8: <loot> does not belong in <monster>\n"
                     "monsters.xml:10: <monster> needs the attribute 'id'\n"
                     "monsters.xml:10: the brain 'summon' has no use for 'leash_range'\n"
                     "monsters.xml:10: text does not belong in <monster>\n");
}
END_TEST

START_TEST(every_error_of_a_scene_is_reported_in_one_run) {
    put_tables(WOLF("", ""), "<wall x='5' y='5' width='56'/>\n"
                             "<spawn id='1' monster_id='2' x='60' y='1'/>\n"
                             "<spawn id='2' monster_id='1' x='5' y='5' radius='1' count='9' map_id='4'/>\n"
                             "<player name='ann' x='5' y='5'>\n"
                             "  <heal at='900' player='bob'/>\n"
                             "  <summon at='800' monster='imp'/>\n"
                             "  <dance at='1000'/>\n"
                             "</player>\n"
                             "<player name='ann' x='1'/>");
    ck_assert_str_eq(errors(), "scene.xml:1: 'width' must be a whole number from 1 to 55, not \"56\"\n"
                               "scene.xml:2: 'x' must be a whole number from 0 to 59, not \"60\"\n"
                               "scene.xml:2: there is no monster with id 2\n"
                               "scene.xml:3: this scene's map_id is 1\n"
                               "scene.xml:3: 'count' is 9, but the walkable cells within the radius number 8\n"
                               "scene.xml:4: 5,5 is in a wall\n"
                               "scene.xml:5: there is no player named 'bob'\n"
                               "scene.xml:5: <heal> needs the attribute 'amount'\n"
                               "scene.xml:6: steps must be in order of time, but 800 comes after 900\n"
                               "scene.xml:6: there is no monster named 'imp'\n"
                               "scene.xml:7: <dance> is nothing that a player can do\n"
                               "scene.xml:9: there is already a player named 'ann'\n"
                               "scene.xml:9: <player> needs the attribute 'y'\n");
}
END_TEST

static const struct {
    const char *scene, *error;
} unusable[] = {
    {"", "scene.xml:1: expected <scene>, but the file is empty\n"},
    {"\n<monsters/>", "scene.xml:2: expected <scene>, not <monsters>\n"},
    {"\r\n\r\n<!DOCTYPE scene>\r\n<scene/>", "scene.xml:3: a DOCTYPE is not allowed\n"},
    {"<scene width='9' height='9'>\n<wall x=1/>\n</scene>", "scene.xml:2: "},
    {"<scene width='9' height='9'\nmonsters='absent.xml'/>",
     "scene.xml:2: the monster table absent.xml cannot be read\n"},
    {"<scene width='5000' height='9'/>", "scene.xml:1: 'width' must be a whole number from 1 to 4096"},
};

START_TEST(a_file_that_cannot_be_used_gets_one_error) {
    put_tables("", "");
    put_file("scene.xml", unusable[_i].scene);
    const char *found = errors();
    assert_contains(found, unusable[_i].error);
    ck_assert_str_eq(strchr(found, '\n'), "\n");
}
END_TEST

START_TEST(a_brain_that_cannot_be_loaded_is_traced_to_its_row) {
    put_tables("\n" MONSTER(1, "wolf", "brain='absent.json'", KEYS("any='1'")), DEN);
    const char *found = errors();
    assert_contains(found, "monsters.xml:2: the brain 'absent.json' cannot be loaded\n");
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, every_error_of_a_table_is_reported_in_one_run);
    tcase_add_test(tests, every_error_of_a_scene_is_reported_in_one_run);
    tcase_add_loop_test(tests, a_file_that_cannot_be_used_gets_one_error, 0, sizeof unusable / sizeof *unusable);
    tcase_add_test(tests, a_brain_that_cannot_be_loaded_is_traced_to_its_row);
}

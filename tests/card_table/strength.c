/* Whole games: one seat has its brain or plays at random, among four others that have theirs. */
#include "stage.h"

enum { GAMES = 200 };

static int count_cards(const game *played) {
    int count = played->deck.count + played->discards.count;
    for (int seat = 0; seat < SEAT_COUNT; seat++)
        count += played->players[seat].hand.count + played->players[seat].gear.count;
    return count;
}

static int count_wins(bool at_random) {
    int wins = 0;
    for (int seed = 1; seed <= GAMES; seed++) {
        int seat = seed % SEAT_COUNT;
        game_def def = {&stock_box, (uint64_t)seed};
        def.plays_at_random[seat] = at_random;
        game played;
        ck_assert(start_game(&played, &def));
        while (!is_over(&played)) play_turn(&played);
        ck_assert(!played.broken && larch_world_fault_count(played.world) == 0);
        ck_assert_int_ne(played.winner, SECRET);
        ck_assert_int_eq(count_cards(&played), stock_box.deck.count);
        wins += has_won(&played, seat);
        end_game(&played);
    }
    return wins;
}

START_TEST(a_brain_wins_clearly_more_often_than_chance_in_the_same_seat) {
    int with_brain = count_wins(false), at_random = count_wins(true);
    (void)fprintf(stderr, "of %d games: %d won with a brain, %d at random\n", GAMES, with_brain, at_random);
    ck_assert_int_ge(with_brain, 2 * at_random);
}
END_TEST

void add_tests(TCase *tests) {
    use_stage(tests);
    tcase_add_test(tests, a_brain_wins_clearly_more_often_than_chance_in_the_same_seat);
}

/* Saying what a format cannot hold. */
#ifndef LARCH_FORMATS_OUTPUT_LOSSES_H
#define LARCH_FORMATS_OUTPUT_LOSSES_H

#include "formats/writer.h"

/* Both have the code "lost". The first is a warning. The second is an error, for what would then run differently. */
void larch_lose(const writer *out, position at, const char *format, ...) PRINTF_LIKE(3, 4);
void larch_refuse_loss(const writer *out, position at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports once, with a count, the `extras` of the brain and of the trees that come from another editor than `target`.
 */
void larch_report_foreign_extras(const writer *out, editor target);

#endif

/* The viewer's web page, which the build makes from the sources in page/. */
#ifndef LARCH_DEBUG_PAGE_H
#define LARCH_DEBUG_PAGE_H

#include <stddef.h>

/* The page has this exactly once. Replace it with a recording's JSON lines, deflated by zlib and then in base64. Left
 * in place, it makes the page attach to the game that served it. */
#define LARCH_PAGE_MARKER "@LARCH_DATA@"

/* HTML in UTF-8. A zero follows it, which the size leaves out. The size is 0 in a build without the viewer. */
extern const unsigned char larch_page[];
extern const size_t larch_page_size;

#endif

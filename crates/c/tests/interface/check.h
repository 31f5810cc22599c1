// What the tests of the interface share.
#ifndef CHECK_H
#define CHECK_H

#include <rasterbob.h>
#include <stdbool.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))
#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == RASTERBOB_OK)

void check(bool holds, const char *text, const char *file, int line);

// What a failure's message adds, as for printf.
void set_case(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The same numbers in every run.
int random_below(int limit);

// Random pixels, in an allocation that holds nothing else, so that valgrind sees any overrun.
rasterbob_view new_view(rasterbob_format format, int width, int height);
rasterbob_view filled_view(int width, int height, rasterbob_color color);
rasterbob_view copy_of(rasterbob_view view);
void free_views(void);

int pixel_size(rasterbob_format format);
uint8_t *pixel_at(rasterbob_view view, int column, int row);
// The bytes of a pixel, as a little-endian number.
uint32_t value_at(rasterbob_view view, int column, int row);
bool are_alike(rasterbob_view one, rasterbob_view other);
// Whether the four bytes of two values are each within `levels`.
bool is_near(uint32_t one, uint32_t other, int levels);

// Every call that draws from a view, with all its other arguments made up. A source of
// RASTERBOB_FORMAT_COVERAGE8 suits them all, but for anis it must have the target's format.
typedef struct {
    const char *name;
    rasterbob_status (*call)(const rasterbob_view *target, const rasterbob_view *source);
    enum { READS_NOTHING, READS_ANY, READS_MASK, READS_OWN_FORMAT } reads;
} verb;
extern const verb verbs[];
extern const int verb_count;

void test_refusals(void);
void test_layouts(void);
void test_colors(void);
void test_sources(void);
void test_shapes(void);
void test_clippings(void);
void test_meshes(void);
void test_effects(void);
void test_batches(void);

#endif

// A batch gives the bytes of drawing call by call, and redraws only what has changed.

#include <string.h>

#include "check.h"

enum { WIDTH = 700, HEIGHT = 120, LEFT = -7, TOP = -3 };

static const rasterbob_rect everything = {-99, -99, 9999, 9999};
static const rasterbob_point box[] = {{3.5f, -9}, {690, 94.5f}};
static const rasterbob_shape card = {
    .struct_size = sizeof card, .figure = RASTERBOB_FIGURE_RECT, .radius = 15, .points = box, .point_count = 2};

static rasterbob_view placed(rasterbob_view view) { return view.x = LEFT, view.y = TOP, view; }

static rasterbob_view begin(rasterbob_batch *batch, const rasterbob_view *target) {
    rasterbob_view recorder = {.struct_size = sizeof recorder};
    OK(rasterbob_batch_begin(batch, target, &recorder));
    return recorder;
}

static void every_call(rasterbob_batch *batch, rasterbob_format format, const rasterbob_clipping *clipping) {
    rasterbob_view old = placed(new_view(format, WIDTH, HEIGHT));
    rasterbob_view pixels = new_view(format, 50, 30), coverage = new_view(RASTERBOB_FORMAT_COVERAGE8, 300, 90);
    int drawn = 0;
    for (const verb *tried = verbs; tried < verbs + verb_count; tried++) {
        set_case("%s on format %u", tried->name, format);
        const rasterbob_view *source = tried->reads == READS_MASK ? &coverage : &pixels;
        rasterbob_view direct = copy_of(old), batched = copy_of(old), recorder = begin(batch, &batched);
        rasterbob_view part = direct;
        OK(rasterbob_clip(&part, (rasterbob_rect){4, 2, 500, 9999}));
        OK(rasterbob_clip(&recorder, (rasterbob_rect){4, 2, 500, 9999}));
        part.clipping = recorder.clipping = clipping;
        rasterbob_status status = tried->call(&recorder, source);
        if (tried->reads == READS_OWN_FORMAT) {
            CHECK(status == RASTERBOB_BAD_FORMAT);
            continue;
        }
        CHECK(status == tried->call(&part, source) && are_alike(batched, old));
        OK(rasterbob_batch_render(batch));
        CHECK(are_alike(batched, direct));
        drawn += !are_alike(batched, old);
    }
    // These calls have colours or filters, which an indexed target refuses.
    CHECK(drawn == (format == RASTERBOB_FORMAT_INDEXED8 ? 0 : verb_count - 1));
}

static void indices(rasterbob_batch *batch, const rasterbob_clipping *clipping) {
    const rasterbob_color background = 3;
    const rasterbob_transform turn = {{1.2f, 0.3f}, {-0.3f, 1.2f}, {300, -3}};
    rasterbob_view old = placed(new_view(RASTERBOB_FORMAT_INDEXED8, WIDTH, HEIGHT)), sprite = new_view(old.format, 50, 30);
    for (int is_redrawn = 0; is_redrawn < 2; is_redrawn++) {
        rasterbob_view batched = copy_of(old), direct = copy_of(old), views[] = {begin(batch, &batched), direct};
        if (is_redrawn) OK(rasterbob_fill(&direct, everything, background, RASTERBOB_BLEND_OVER));
        for (rasterbob_view *view = views; view < views + 2; view++) {
            OK(rasterbob_fill_shape(view, &card, 200, RASTERBOB_BLEND_OVER));
            view->clipping = clipping;
            OK(rasterbob_fill(view, (rasterbob_rect){-9, 80, 99, 99}, 7, RASTERBOB_BLEND_OVER));
            OK(rasterbob_blit(view, &sprite, NULL, -4, -8));
            OK(rasterbob_stretch(view, &sprite, NULL, (rasterbob_rect){600, 50, 130, 70}));
            OK(rasterbob_draw(view, &sprite, NULL, &turn));
        }
        CHECK(are_alike(batched, old));
        OK(is_redrawn ? rasterbob_batch_redraw(batch, &background, NULL, NULL) : rasterbob_batch_render(batch));
        CHECK(are_alike(batched, direct) && value_at(batched, 200, 50) == 200);
    }
}

static void layers(rasterbob_batch *batch) {
    rasterbob_view target = filled_view(30, 30, 0xff000000), recorder = begin(batch, &target);
    CHECK(rasterbob_batch_pop_layer(batch) == RASTERBOB_BAD_VALUE);
    OK(rasterbob_batch_push_layer(batch, 102, RASTERBOB_BLEND_OVER, &card));
    OK(rasterbob_fill(&recorder, everything, 0xffff0000, RASTERBOB_BLEND_OVER));
    OK(rasterbob_fill(&recorder, everything, 0xff0000ff, RASTERBOB_BLEND_OVER));
    OK(rasterbob_batch_pop_layer(batch));
    OK(rasterbob_fill(&recorder, (rasterbob_rect){0, 0, 1, 1}, 0xff00ff00, RASTERBOB_BLEND_OVER));
    for (int depth = 0; depth < RASTERBOB_MAX_LAYERS; depth++)
        OK(rasterbob_batch_push_layer(batch, 255, RASTERBOB_BLEND_OVER, NULL));
    CHECK(rasterbob_batch_push_layer(batch, 255, RASTERBOB_BLEND_OVER, NULL) == RASTERBOB_BAD_SIZE);
    OK(rasterbob_fill(&recorder, (rasterbob_rect){1, 0, 1, 1}, 0xffffffff, RASTERBOB_BLEND_OVER));
    OK(rasterbob_batch_render(batch));
    // No red shows through the blue, and nothing lies left of the card.
    const uint32_t expected[][3] = {{20, 20, 102}, {2, 20, 0}, {0, 0, 0x00ff00}, {1, 0, 0xffffff}};
    for (int i = 0; i < COUNT(expected); i++)
        CHECK((value_at(target, (int)expected[i][0], (int)expected[i][1]) & 0xffffff) == expected[i][2]);
}

// Redraws a bar and a sprite, holds that to drawing them on `under`, and returns the damaged pixels.
static int redraw(rasterbob_batch *batch, rasterbob_view target, rasterbob_view under,
                  const rasterbob_color *background, rasterbob_view sprite, int bar) {
    rasterbob_view expected = copy_of(under), views[] = {begin(batch, &target), expected};
    for (int i = 0; i < 2; i++) {
        OK(rasterbob_fill(&views[i], (rasterbob_rect){bar, 0, 16, 16}, 0x80ff0000, RASTERBOB_BLEND_OVER));
        OK(rasterbob_blit(&views[i], &sprite, NULL, 64, 32));
    }
    const rasterbob_rect *damage;
    size_t count;
    OK(rasterbob_batch_redraw(batch, background, &damage, &count));
    CHECK(are_alike(target, expected));
    int pixels = 0;
    while (count--) pixels += damage[count].width * damage[count].height;
    return pixels;
}

static void redraws(rasterbob_batch *batch) {
    const rasterbob_color blue = 0xff0000ff;
    rasterbob_view sprite = filled_view(16, 16, 0xff00ff00), plain = filled_view(96, 64, blue);
    rasterbob_view photo = new_view(plain.format, 96, 64);
    for (int keeps = 0; keeps < 2; keeps++) {
        rasterbob_view target = copy_of(photo), under = keeps ? photo : plain;
        const rasterbob_color *background = keeps ? NULL : &blue;
        CHECK(redraw(batch, target, under, background, sprite, 0) == 96 * 64);
        CHECK(redraw(batch, target, under, background, sprite, 0) == 0);
        CHECK(redraw(batch, target, under, background, sprite, 32) == 2 * 16 * 16);
        *pixel_at(sprite, 3, 3) ^= 0x55;
        CHECK(redraw(batch, target, under, background, sprite, 32) == 16 * 16);
        // Other memory holds nothing of the last frame.
        target = copy_of(photo);
        CHECK(redraw(batch, target, under, background, sprite, 32) == 96 * 64);
        OK(rasterbob_blit(&target, &photo, &(rasterbob_look){.struct_size = sizeof(rasterbob_look), .blend = RASTERBOB_BLEND_REPLACE}, 0, 0));
        OK(rasterbob_batch_forget(batch));
        CHECK(redraw(batch, target, under, background, sprite, 32) == 96 * 64);
        // Flipped pages each keep their own background and damage.
        rasterbob_view pages[] = {target, copy_of(photo)};
        CHECK(redraw(batch, pages[1], under, background, sprite, 0) == 96 * 64);
        CHECK(redraw(batch, pages[0], under, background, sprite, 64) == 2 * 16 * 16);
        CHECK(redraw(batch, pages[1], under, background, sprite, 0) == 0);
    }
    // A source that is vouched for is not read again until its revision changes.
    rasterbob_view target = copy_of(photo);
    const size_t steps[][2] = {{1, 1}, {1, 0}, {2, 1}};
    for (int i = 0; i < COUNT(steps); i++) {
        rasterbob_view recorder = begin(batch, &target);
        size_t count;
        *pixel_at(sprite, 3, 3) += 1;
        OK(rasterbob_blit(&recorder, &sprite, NULL, 0, 0));
        OK(rasterbob_batch_vouch(batch, &sprite, steps[i][0]));
        OK(rasterbob_batch_redraw(batch, &blue, NULL, &count));
        CHECK(count == steps[i][1]);
    }
}

static void refusals(rasterbob_batch *batch) {
    rasterbob_view target = filled_view(30, 30, 0), recorder = begin(batch, &target), own = target;
    OK(rasterbob_clip(&own, (rasterbob_rect){0, 0, 4, 4}));
    CHECK(rasterbob_blit(&recorder, &own, NULL, 9, 9) == RASTERBOB_NOT_SUPPORTED);
    CHECK(rasterbob_blit(&target, &recorder, NULL, 0, 0) == RASTERBOB_BAD_FORMAT);
    CHECK(rasterbob_blit(&recorder, NULL, NULL, 0, 0) == RASTERBOB_NULL_POINTER);
    OK(rasterbob_batch_render(batch));
    CHECK(rasterbob_fill(&recorder, everything, 0, RASTERBOB_BLEND_OVER) == RASTERBOB_BAD_VALUE);
    CHECK(rasterbob_batch_render(batch) == RASTERBOB_BAD_VALUE);
    CHECK(rasterbob_batch_redraw(batch, NULL, NULL, NULL) == RASTERBOB_BAD_VALUE);
    CHECK(rasterbob_batch_begin(NULL, &target, &recorder) == RASTERBOB_NULL_POINTER);
    CHECK(rasterbob_batch_begin(batch, &target, NULL) == RASTERBOB_NULL_POINTER);
    rasterbob_view indexed = new_view(RASTERBOB_FORMAT_INDEXED8, 8, 8);
    begin(batch, &indexed);
    CHECK(rasterbob_batch_push_layer(batch, 9, RASTERBOB_BLEND_OVER, NULL) == RASTERBOB_NOT_SUPPORTED);
}

// What is only borrowed takes no memory, however often it is drawn.
static void shared_sheet(rasterbob_batch *batch) {
    rasterbob_view target = filled_view(8, 8, 0), recorder = begin(batch, &target);
    rasterbob_view sheet = filled_view(32000, 1, 0xffffffff);
    for (int i = 0; i < 100000; i++) OK(rasterbob_blit(&recorder, &sheet, NULL, 0, 0));
    OK(rasterbob_batch_render(batch));
}

void test_batches(void) {
    rasterbob_batch *batch = rasterbob_batch_new();
    rasterbob_view mask = placed(new_view(RASTERBOB_FORMAT_COVERAGE8, WIDTH, HEIGHT));
    const rasterbob_clipping outer = {.struct_size = sizeof outer, .shape = &card};
    const rasterbob_clipping inner = {.struct_size = sizeof inner, .mask = &mask, .outer = &outer};
    every_call(batch, RASTERBOB_FORMAT_RGB565, NULL);
    every_call(batch, RASTERBOB_FORMAT_INDEXED8, &outer);
    every_call(batch, RASTERBOB_FORMAT_XRGB8888, &inner);
    set_case("%s", "");
    indices(batch, &outer);
    layers(batch);
    redraws(batch);
    refusals(batch);
    shared_sheet(batch);
    rasterbob_batch_free(batch);
    rasterbob_batch_free(NULL);
}

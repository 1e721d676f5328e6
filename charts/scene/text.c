#include "charts/scene/text.h"

#include <math.h>
#include <pango/pangocairo.h>
#include <string.h>

#include "model/data/value.h"

#define MAX_CACHED_LAYOUTS 8192
/* Minimum width of a character other than a combining mark, as a fraction of the font size. */
#define MIN_CHAR_WIDTH 0.2

/* The font sizes that charts use with common interface fonts, in pixels. */
#define MIN_PRELOAD_SIZE 10
#define MAX_PRELOAD_SIZE 12

/* One per thread, because Pango objects are not thread-safe. */
typedef struct
{
  PangoContext *context;
  GHashTable *layouts;
  GString *key;
  GThread *preload_thread; /* owns @context until it is joined */
} LayoutCache;

static void
free_cache (gpointer data)
{
  LayoutCache *cache = data;

  g_clear_pointer (&cache->preload_thread, g_thread_join);
  g_hash_table_unref (cache->layouts);
  g_object_unref (cache->context);
  g_string_free (cache->key, TRUE);
  g_free (cache);
}

static GPrivate thread_cache = G_PRIVATE_INIT (free_cache);

static LayoutCache *
create_thread_cache (PangoFontMap *font_map)
{
  LayoutCache *cache = g_new (LayoutCache, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  *cache = (LayoutCache){ pango_font_map_create_context (font_map),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref),
                          g_string_new (NULL) };

  /* Without hinted metrics, text has the same width at every scale. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (cache->context, options);
  pango_context_set_round_glyph_positions (cache->context, FALSE);
  cairo_font_options_destroy (options);
  g_private_set (&thread_cache, cache);
  return cache;
}

static LayoutCache *
get_cache (void)
{
  LayoutCache *cache = g_private_get (&thread_cache);

  if (cache == NULL)
    return create_thread_cache (pango_cairo_font_map_get_default ());
  g_clear_pointer (&cache->preload_thread, g_thread_join);
  return cache;
}

double
wg_font_get_size (WgFont font)
{
  return MAX (round (font.size), 1);
}

static const char *
get_generic_family (WgFont font)
{
  return font.face == WG_FACE_MONO ? "monospace" : "sans-serif";
}

static PangoLayout *
create_layout (PangoContext *context, WgFont font, const char *text)
{
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  PangoLayout *layout = pango_layout_new (context);

  pango_font_description_set_family_static (description, font.face == WG_FACE_MONO ? "monospace"
                                                         : font.family != NULL     ? font.family
                                                                                   : "Cantarell,sans-serif");
#ifdef G_OS_WIN32
  /* Unlike fontconfig, Pango's Windows backend can return no font for a family that is not installed. */
  g_autofree char *families =
      g_strconcat (pango_font_description_get_family (description), ",sans-serif", NULL);

  pango_font_description_set_family (description, families);
#endif
  pango_font_description_set_weight (description,
                                     font.face == WG_FACE_BOLD ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_absolute_size (description, wg_font_get_size (font) * PANGO_SCALE);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

/* Paints the printable ASCII characters to populate Pango's font cache and cairo's glyph cache. */
static gpointer
preload_glyphs (gpointer context)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 128 * MAX_PRELOAD_SIZE, 2 * MAX_PRELOAD_SIZE);
  cairo_t *cr = cairo_create (image);
  g_autoptr (GString) characters = g_string_new ("…");

  for (int c = ' '; c <= '~'; c++)
    g_string_append_c (characters, (char) c);
  for (int size = MIN_PRELOAD_SIZE; size <= MAX_PRELOAD_SIZE; size++)
    for (WgFace face = WG_FACE_REGULAR; face <= (size > MIN_PRELOAD_SIZE ? WG_FACE_MONO : WG_FACE_REGULAR);
         face++)
      {
        g_autoptr (PangoLayout) layout = create_layout (context, (WgFont){ face, size }, characters->str);

        pango_cairo_show_layout (cr, layout);
      }
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return NULL;
}

void
wg_text_preload_fonts (void)
{
  g_autoptr (PangoFontMap) font_map = NULL;
  LayoutCache *cache;

  if (g_private_get (&thread_cache) != NULL)
    return;
  font_map = pango_cairo_font_map_new ();
  cache = create_thread_cache (font_map);
  cache->preload_thread = g_thread_new ("fonts", preload_glyphs, cache->context);
}

PangoLayout *
wg_text_get_layout (WgFont font, const char *text)
{
  LayoutCache *cache = get_cache ();
  PangoLayout *layout;

  g_string_truncate (cache->key, 0);
  wg_value_append (cache->key, wg_value_from_integer ((gint64) wg_font_get_size (font) * 4 + font.face));
  if (font.family != NULL)
    g_string_append_printf (cache->key, "@%p", (const void *) font.family);
  g_string_append (g_string_append_c (cache->key, ' '), text);
  layout = g_hash_table_lookup (cache->layouts, cache->key->str);
  if (layout != NULL)
    return layout;

  if (g_hash_table_size (cache->layouts) >= MAX_CACHED_LAYOUTS)
    g_hash_table_remove_all (cache->layouts);
  layout = create_layout (cache->context, font, text);
  g_hash_table_insert (cache->layouts, g_strdup (cache->key->str), layout);
  return layout;
}

const char *
wg_font_get_family (WgFont font)
{
  PangoLayoutLine *line = pango_layout_get_line_readonly (wg_text_get_layout (font, "x"), 0);
  g_autoptr (PangoFontDescription) description =
      pango_font_describe (((PangoGlyphItem *) line->runs->data)->item->analysis.font);
  g_autofree char *family =
      g_strdup_printf ("%s, %s", pango_font_description_get_family (description), get_generic_family (font));

  return wg_intern_text (family);
}

gboolean
wg_font_family_is_available (const char *family)
{
  const char *actual_family =
      wg_font_get_family ((WgFont){ WG_FACE_REGULAR, MAX_PRELOAD_SIZE, wg_intern_text (family) });

  return g_str_equal (family, "sans-serif")
         || g_ascii_strncasecmp (actual_family, family, strlen (family)) == 0
         || actual_family != wg_font_get_family ((WgFont){ WG_FACE_REGULAR, MAX_PRELOAD_SIZE, "sans-serif" });
}

double
wg_text_measure (WgFont font, const char *text)
{
  int width;

  pango_layout_get_size (wg_text_get_layout (font, text), &width, NULL);
  return (double) width / PANGO_SCALE;
}

/* Returns @retained_length characters of @text, with an ellipsis for the others. */
static char *
insert_ellipsis (const char *text, glong retained_length, gboolean ellipsize_middle)
{
  glong suffix_length = ellipsize_middle ? retained_length / 2 : 0;
  g_autofree char *prefix = g_utf8_substring (text, 0, retained_length - suffix_length);

  return g_strconcat (prefix, "…", g_utf8_offset_to_pointer (text + strlen (text), -suffix_length), NULL);
}

char *
wg_text_ellipsize (WgFont font, const char *text, double max_width, gboolean ellipsize_middle)
{
  glong length = g_utf8_strlen (text, -1);
  glong retained_length = MIN (length, (glong) (MAX (max_width, 0) / (MIN_CHAR_WIDTH * font.size)));
  char *fitted =
      retained_length == length ? g_strdup (text) : insert_ellipsis (text, retained_length, ellipsize_middle);

  /* Each iteration scales the length by @max_width / measured_width, so two or three iterations suffice. */
  for (double measured_width; (measured_width = wg_text_measure (font, fitted)) > max_width + 0.01;)
    {
      g_free (fitted);
      if (retained_length == 0)
        return g_strdup ("");
      retained_length =
          MIN (retained_length - 1, (glong) (retained_length * MAX (max_width, 0) / measured_width));
      fitted = insert_ellipsis (text, retained_length, ellipsize_middle);
    }
  return fitted;
}

GStrv
wg_text_wrap (WgFont font, const char *text, double max_width)
{
  g_autoptr (PangoLayout) layout = create_layout (get_cache ()->context, font, text);
  GPtrArray *lines = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  pango_layout_set_single_paragraph_mode (layout, FALSE);
  pango_layout_set_width (layout, MAX (max_width, font.size) * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  for (const GSList *item = pango_layout_get_lines_readonly (layout); item != NULL; item = item->next)
    {
      const PangoLayoutLine *line = item->data;

      g_ptr_array_add (lines, g_strchomp (g_strndup (text + line->start_index, line->length)));
    }
  return (GStrv) g_ptr_array_free (lines, FALSE);
}

#include "model/parse/json/json.h"

#include <math.h>

#include "model/base/error.h"
#include "model/parse/json/json-stream.h"
#include "tests/support/support.h"

/* Returns the elements of the arrays in the object @json, each followed by "|", and the error message. */
static char *
split_arrays (const char *json)
{
  g_autofree char *path = write_scratch_file ("input.json", json);
  g_autoptr (GFile) location = g_file_new_for_path (path);
  g_autoptr (WgByteStream) byte_stream = wg_byte_stream_open (location, NULL, NULL);
  g_autoptr (WgJsonStream) stream = wg_json_stream_new (byte_stream);
  g_autoptr (GArray) texts = g_array_new (FALSE, FALSE, sizeof (WgSpan));
  g_autoptr (GError) error = NULL;
  GString *result = g_string_new (NULL);
  WgSpan text;

  g_assert_true (wg_json_stream_enter (stream, '{'));
  while (wg_json_stream_read_key (stream, &text))
    if (!wg_json_stream_enter (stream, '['))
      wg_json_stream_read_value (stream, &text);
    else
      while (wg_json_stream_read_batch (stream, texts))
        for (guint i = 0; i < texts->len; i++)
          {
            text = g_array_index (texts, WgSpan, i);
            g_assert_cmpmem (json + wg_json_stream_get_offset (stream, text), text.length, text.text,
                             text.length);
            g_string_append_c (g_string_append_len (result, text.text, text.length), '|');
          }
  if (!wg_json_stream_finish (stream, &error))
    g_string_append (result, error->message);
  return g_string_free (result, FALSE);
}

static void
test_stream_splits_values (void)
{
  static const char *const cases[][2] = {
    { "\xef\xbb\xbf{\"a\": {\"b\": [1]}, \"c\" : [1, \"]\\\"\", {\"d\": \"}\\\\\"}, [[]],]}",
      "1|\"]\\\"\"|{\"d\": \"}\\\\\"}|[[]]|" },
    { "{\"a\": [{}, {\"b\": ", "{}|The JSON text is truncated at byte 11" },
    { "{\"a\": [{}, 12", "{}|The JSON text is truncated at byte 11" },
    { "{\"a\": [{},", "{}|The JSON text is truncated at byte 10" },
    { "{\"a\"", "The JSON text is truncated at byte 1" },
    { "{\"a\": [{}}", "{}|The JSON text is invalid at byte 9" },
    { "{\"a\" 1}", "The JSON text is invalid at byte 5" },
    { "{} x", "The JSON text is invalid at byte 3" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *actual = split_arrays (cases[i][0]);

      g_assert_cmpstr (actual, ==, cases[i][1]);
    }
}

/* Escapes and brackets occur at every position of a block, and values cross buffer boundaries. */
static void
test_stream_splits_random_values (void)
{
  static const char *const fragments[] = { "x", "\\\\", "\\\"", "}", "[", ",", "abcdefg" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) json = g_string_new ("{"), expected = g_string_new (NULL);
  g_autofree char *actual = NULL;

  while (json->len < 3 << 20)
    {
      gsize start = g_string_append (json, "\"key\" :[")->len;

      g_string_append (json, "{\"a\":[\"");
      for (int count = g_rand_int_range (random, 0, 80); count > 0; count--)
        g_string_append (json, fragments[g_rand_int_range (random, 0, G_N_ELEMENTS (fragments))]);
      g_string_append (json, "\"]}");
      g_string_append_c (g_string_append (expected, json->str + start), '|');
      g_string_append (json, "],");
    }
  actual = split_arrays (g_string_append_c (json, '}')->str);
  g_assert_true (g_str_equal (actual, expected->str));
}

static void
test_stream_rejects_large_value (void)
{
  g_autofree char *content = g_strnfill (WG_MAX_JSON_VALUE_BYTES, 'x');
  g_autofree char *json = g_strconcat ("{\"a\":[1,\"", content, "\"]}", NULL);
  g_autofree char *actual = split_arrays (json);

  g_assert_cmpstr (actual, ==, "1|The JSON value at byte 8 is larger than 32 MiB");
}

static void
assert_member_text (const WgJsonNode *object, const char *key, const char *expected)
{
  g_autofree char *actual = wg_span_copy (wg_json_get_text (wg_json_find_member (object, key)));

  g_assert_cmpstr (actual, ==, expected);
}

static void
test_parser_builds_tree (void)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  const WgJsonNode *root = wg_json_parse (
      parser,
      wg_span_from_text ("{\"a\": {\"b\": [1, {}] , \"c\": 2.5 }, \"t\": \"\\u00e9\\\"\", \"n\": NaN, "
                         "\"control\": \"a\tb\xff\", \"path\": \"C:\\Users\", \"z\": null}"),
      2);

  g_assert_cmpuint (root->n_descendants, ==, 8);
  assert_member_text (wg_json_find_member (root, "a"), "b", "[1, {}]");
  g_assert_cmpfloat (wg_json_get_number (wg_json_find_member (wg_json_find_member (root, "a"), "c")), ==,
                     2.5);
  g_assert_null (wg_json_find_member (root, "c"));
  assert_member_text (root, "t", "é\"");
  assert_member_text (root, "control", "a b\xef\xbf\xbd");
  assert_member_text (root, "path", "C:\\Users");
  g_assert_true (isnan (wg_json_get_number (wg_json_find_member (root, "n"))));
  g_assert_cmpint (wg_json_find_member (root, "z")->type, ==, WG_JSON_NULL);

  for (const char *const *text =
           WG_NAMES ("", "1", "{", "{\"a\" 1}", "{\"a\":}", "[1 2]", "{\"a\":\"b\"c\"\"}", "[{]}");
       *text != NULL; text++)
    g_assert_null (wg_json_parse (parser, wg_span_from_text (*text), 3));
}

static void
test_parser_limits_depth (void)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  g_autofree char *json = g_strnfill (200000, '[');

  memset (json + 100000, ']', 100000);
  g_assert_cmpuint (wg_json_parse (parser, wg_span_from_text (json), G_MAXUINT)->n_descendants, ==,
                    WG_MAX_JSON_DEPTH);
}

static void
test_fixed_point_is_exact (void)
{
  static const gint64 expected[] = { 1712345678901234567, 2000, 1235, -1500, 1500000, 7250 };
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  const WgJsonNode *array = wg_json_parse (
      parser,
      wg_span_from_text (
          "[1712345678901234.567, 2, 1.23456, -1.5, 1.5e3, \"7.25\", 1e30, 9999999999999999, \"x\", true, 1.5x, \"\"]"),
      1);

  for (guint i = 0; i < array->n_descendants; i++)
    {
      gint64 value = 0;

      g_assert_cmpint (wg_json_get_fixed_point (array + 1 + i, 3, &value), ==, i < G_N_ELEMENTS (expected));
      g_assert_cmpint (value, ==, i < G_N_ELEMENTS (expected) ? expected[i] : 0);
    }
}

static void
test_parser_ignores_padding_after_unbalanced_brackets (void)
{
  g_autoptr (WgJsonParser) parser = wg_json_parser_new ();
  g_autofree char *padding = g_strnfill (WG_JSON_PADDING, ',');
  g_autofree char *text = g_strconcat ("[[1]", padding, NULL);

  for (guint max_depth = 1; max_depth <= 2; max_depth++)
    g_assert_null (wg_json_parse_padded (parser, (WgSpan){ text, strlen ("[[1]") }, max_depth));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/json/stream-splits-values", test_stream_splits_values);
  g_test_add_func ("/json/stream-splits-random-values", test_stream_splits_random_values);
  g_test_add_func ("/json/stream-rejects-large-value", test_stream_rejects_large_value);
  g_test_add_func ("/json/parser-builds-tree", test_parser_builds_tree);
  g_test_add_func ("/json/parser-limits-depth", test_parser_limits_depth);
  g_test_add_func ("/json/parser-ignores-padding-after-unbalanced-brackets",
                   test_parser_ignores_padding_after_unbalanced_brackets);
  g_test_add_func ("/json/fixed-point-is-exact", test_fixed_point_is_exact);
  return g_test_run ();
}

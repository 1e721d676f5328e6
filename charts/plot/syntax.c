#include "charts/plot/syntax.h"

#define TAB_WIDTH 4
#define MAX_COMMENT_LINES 500
#define TRIPLE_QUOTES "\"\"\""

typedef enum
{
  TOKEN_PLAIN,
  TOKEN_KEYWORD,
  TOKEN_COMMENT,
  TOKEN_LITERAL
} TokenType;

typedef struct
{
  WgSyntax syntax;
  WgSpan remaining;
  gboolean in_comment;
  gboolean has_opcode; /* the first word of the statement has been scanned */
} Scanner;

/* Accumulates consecutive visible characters of one token type. */
typedef struct
{
  WgScene *scene;
  const WgCodeViewport *viewport;
  double y, character_width, end_x;
  guint column;
  GString *run;
  guint run_column;
  TokenType token;
} TextRunWriter;

static const char keywords[] =
    " alignas asm auto bool break case catch char class const const_cast constexpr continue decltype default delete dim3 do double"
    " else enum explicit extern false float for friend goto half if inline int long namespace new noexcept nullptr operator private"
    " protected public register reinterpret_cast return short signed size_t sizeof static static_assert static_cast struct switch"
    " template this throw true try typedef typename union unsigned using virtual void volatile while __constant__ __device__"
    " __forceinline__ __global__ __host__ __launch_bounds__ __managed__ __noinline__ __restrict__ __shared__ __syncthreads __syncwarp ";

static const char python_keywords[] =
    " False None True and as assert async await break class continue def del elif else except finally for from global if import"
    " in is lambda nonlocal not or pass raise return try while with yield ";

static gboolean
is_keyword (WgSyntax syntax, WgSpan word)
{
  char padded[32];

  if (word.length + 3 > sizeof padded)
    return FALSE;
  g_snprintf (padded, sizeof padded, " %.*s ", (int) word.length, word.text);
  return strstr (syntax == WG_SYNTAX_PYTHON ? python_keywords : keywords, padded) != NULL;
}

static gboolean
is_word_character (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

/* Skips one character, then all word characters and @extra_characters. Returns the skipped span. */
static WgSpan
skip_word (Scanner *scanner, const char *extra_characters)
{
  WgSpan word = { scanner->remaining.text, 1 };

  while (word.length < scanner->remaining.length
         && (is_word_character (word.text[word.length])
             || strchr (extra_characters, word.text[word.length]) != NULL))
    word.length++;
  scanner->remaining = wg_span_skip (scanner->remaining, word.length);
  return word;
}

static void
skip_quoted_literal (Scanner *scanner)
{
  const char *text = scanner->remaining.text;
  gsize length = 1;

  while (length < scanner->remaining.length && text[length] != text[0])
    length += text[length] == '\\' ? 2 : 1;
  scanner->remaining = wg_span_skip (scanner->remaining, length + 1);
}

/* Skips past @delimiter. If it is NULL or not found, skips all remaining text and returns FALSE. */
static gboolean
skip_past_delimiter (Scanner *scanner, const char *delimiter)
{
  if (delimiter != NULL && wg_span_cut (&scanner->remaining, delimiter, NULL))
    return TRUE;
  scanner->remaining = wg_span_skip (scanner->remaining, scanner->remaining.length);
  return FALSE;
}

static TokenType
scan_assembly_word (Scanner *scanner)
{
  char first = scanner->remaining.text[0];

  if (first == '.' || first == '@' || first == '%')
    {
      skip_word (scanner, first == '.' ? ":" : "!%.");
      /* The words after a directive are operands, never an opcode. */
      if (first != '.' || scanner->has_opcode)
        return TOKEN_PLAIN;
      scanner->has_opcode = TRUE;
      return TOKEN_COMMENT;
    }
  skip_word (scanner, "");
  if (scanner->has_opcode || wg_span_starts_with (scanner->remaining, ":") || first == '_' || first == '$')
    return TOKEN_PLAIN;
  scanner->has_opcode = TRUE;
  return TOKEN_KEYWORD;
}

static TokenType
scan_code (Scanner *scanner)
{
  char first = scanner->remaining.text[0];

  if (first == '"' || first == '\'')
    {
      skip_quoted_literal (scanner);
      return TOKEN_LITERAL;
    }
  if (g_ascii_isdigit (first))
    {
      skip_word (scanner, ".'");
      return TOKEN_LITERAL;
    }
  if (scanner->syntax == WG_SYNTAX_ASSEMBLY && (is_word_character (first) || strchr (".@%", first) != NULL))
    return scan_assembly_word (scanner);
  if (is_word_character (first) || first == '#')
    return is_keyword (scanner->syntax, skip_word (scanner, "")) || first == '#' ? TOKEN_KEYWORD
                                                                                 : TOKEN_PLAIN;
  scanner->has_opcode &= first != ';';
  scanner->remaining = wg_span_skip (scanner->remaining, 1);
  return TOKEN_PLAIN;
}

/* A string in triple double quotes can span lines, and is drawn like a block comment. */
static TokenType
scan_python (Scanner *scanner)
{
  if (scanner->in_comment || wg_span_starts_with (scanner->remaining, TRIPLE_QUOTES))
    {
      scanner->remaining =
          wg_span_skip (scanner->remaining, scanner->in_comment ? 0 : strlen (TRIPLE_QUOTES));
      scanner->in_comment = !skip_past_delimiter (scanner, TRIPLE_QUOTES);
    }
  else if (scanner->remaining.text[0] == '#')
    skip_past_delimiter (scanner, NULL);
  else
    return scan_code (scanner);
  return TOKEN_COMMENT;
}

/* Consumes one token of scanner->remaining, which must not be empty. */
static TokenType
scan_token (Scanner *scanner)
{
  if (scanner->syntax == WG_SYNTAX_PYTHON)
    return scan_python (scanner);
  if (scanner->syntax == WG_SYNTAX_ANNOTATION)
    {
      TokenType token = scanner->has_opcode ? TOKEN_PLAIN : TOKEN_KEYWORD;

      skip_past_delimiter (scanner, "  ");
      scanner->has_opcode = TRUE;
      return token;
    }
  if (scanner->syntax == WG_SYNTAX_PLACEHOLDER
      || (!scanner->in_comment && wg_span_starts_with (scanner->remaining, "//")))
    skip_past_delimiter (scanner, NULL);
  else if (scanner->in_comment || wg_span_starts_with (scanner->remaining, "/*"))
    {
      scanner->remaining = wg_span_skip (scanner->remaining, scanner->in_comment ? 0 : 2);
      scanner->in_comment = !skip_past_delimiter (scanner, "*/");
    }
  else
    return scan_code (scanner);
  return TOKEN_COMMENT;
}

WgSyntax
wg_listing_get_syntax (const WgListing *listing)
{
  if (listing->kind != WG_LISTING_SOURCE)
    return WG_SYNTAX_ASSEMBLY;
  return wg_text_matches_any_glob (listing->name, WG_NAMES ("*.py", "*.py (*)")) ? WG_SYNTAX_PYTHON
                                                                                 : WG_SYNTAX_CUDA;
}

gboolean
wg_listing_is_in_comment (const WgListing *listing, gint64 line)
{
  gboolean is_python = wg_listing_get_syntax (listing) == WG_SYNTAX_PYTHON;
  Scanner scanner = { is_python ? WG_SYNTAX_PYTHON : WG_SYNTAX_CUDA };
  /* Triple quotes both open and close a string, so a scan of Python must start at the first line. */
  gint64 first_line = is_python ? 1 : MAX (line - MAX_COMMENT_LINES, 1);

  for (gint64 previous_line = first_line; previous_line < line; previous_line++)
    {
      scanner.remaining = wg_listing_get_line (listing, previous_line);
      if (memchr (scanner.remaining.text, is_python ? '"' : '/', scanner.remaining.length) != NULL)
        while (scanner.remaining.length > 0)
          scan_token (&scanner);
    }
  return scanner.in_comment;
}

static guint
get_character_width (gunichar character, guint column)
{
  if (character == '\t')
    return TAB_WIDTH - column % TAB_WIDTH;
  return character < 0x300 ? 1 : g_unichar_iszerowidth (character) ? 0 : g_unichar_iswide (character) ? 2 : 1;
}

guint
wg_advance_column (guint column, WgSpan text)
{

  for (const char *c = text.text; c < wg_span_get_end (text); c = g_utf8_next_char (c))
    column += get_character_width (g_utf8_get_char (c), column);
  return column;
}

static void
flush_run (TextRunWriter *writer)
{
  const WgTheme *theme = &writer->scene->theme;
  const WgColor colors[] = { theme->text, theme->keyword, theme->comment, theme->literal };
  /* A glyph from a fallback font may be wider than its columns. */
  double x = MAX (writer->viewport->x
                      + (writer->run_column - writer->viewport->first_column) * writer->character_width,
                  writer->end_x);
  WgTextStyle style = { writer->viewport->font, colors[writer->token],
                        .max_width = writer->viewport->x + writer->viewport->width - x };

  if (writer->run->len > 0 && style.max_width > 0)
    writer->end_x =
        x + wg_scene_add_text (writer->scene, x, writer->y, g_strchomp (writer->run->str), &style);
  g_string_truncate (writer->run, 0);
}

static void
append_character (TextRunWriter *writer, gunichar character, TokenType token)
{
  guint width = get_character_width (character, writer->column);

  if (character <= ' ' || character == 0x7f)
    g_string_append_len (writer->run, "    ", writer->run->len > 0 ? width : 0);
  else if (writer->column >= writer->viewport->first_column)
    {
      if (token != writer->token)
        flush_run (writer);
      if (writer->run->len == 0)
        writer->run_column = writer->column;
      writer->token = token;
      g_string_append_unichar (writer->run, character);
    }
  writer->column += width;
}

void
wg_syntax_draw_line (WgScene *scene, const WgCodeViewport *viewport, double y, WgSyntax syntax,
                     const char *line, gboolean *in_comment)
{
  g_autoptr (GString) run = g_string_new (NULL);
  Scanner scanner = { syntax, wg_span_from_text (line), *in_comment };
  TextRunWriter writer = { scene, viewport, y, wg_text_measure (viewport->font, "0"), .run = run };
  guint end_column = viewport->first_column + (guint) (MAX (viewport->width, 0) / writer.character_width);

  while (scanner.remaining.length > 0)
    {
      const char *c = scanner.remaining.text;
      TokenType token = scan_token (&scanner);

      for (; c < scanner.remaining.text && writer.column < end_column; c = g_utf8_next_char (c))
        append_character (&writer,
                          writer.column + 1 == end_column
                                  && wg_span_trim (wg_span_from_text (g_utf8_next_char (c))).length > 0
                              ? 0x2026
                              : g_utf8_get_char (c),
                          token);
    }
  flush_run (&writer);
  *in_comment = scanner.in_comment;
}

/* Locales for tests of localized output. */
#pragma once

/* Makes the locale @name.UTF-8 available to this process and its children until the test case ends. @name is,
 * for example, "de_DE". */
void provide_locale (const char *name);

/* Prints a result of any scalar type as JSON, tagged as the JavaScript caller tags it. */

#include <stdio.h>

static void assay_start(const char *name, int arity) {
  printf("\n" ASSAY_MARKER "{\"name\":\"%s\",\"arity\":%d}\n", name, arity);
  fflush(stdout);
}

static void assay_open(void) {
  printf("\n" ASSAY_MARKER "{\"value\":");
}

static void assay_bool(_Bool value) {
  assay_open();
  printf("%s", value ? "true" : "false");
}

static void assay_signed(long long value) {
  assay_open();
  printf(value > -(1LL << 53) && value < 1LL << 53 ? "%lld" : "{\"$int\":\"%lld\"}", value);
}

static void assay_unsigned(unsigned long long value) {
  assay_open();
  printf(value < 1ULL << 53 ? "%llu" : "{\"$int\":\"%llu\"}", value);
}

static void assay_real(double value) {
  assay_open();
  if (value - value == 0) printf("%.17g", value);
  else printf("{\"$float\":\"%s\"}", value != value ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
}

static void assay_text(const char *text) {
  assay_open();
  if (!text) {
    printf("null");
    return;
  }
  putchar('"');
  for (; *text; text++) {
    unsigned char byte = *text;
    printf(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  putchar('"');
}

#define ASSAY_REPORT(call) \
  _Generic((call), \
    _Bool: assay_bool, \
    unsigned long: assay_unsigned, \
    unsigned long long: assay_unsigned, \
    float: assay_real, \
    double: assay_real, \
    long double: assay_real, \
    char *: assay_text, \
    const char *: assay_text, \
    default: assay_signed)(call), \
  printf("}\n"), fflush(stdout)

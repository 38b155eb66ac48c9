/* Linking the library, and then starting it, leaves a process its one thread and its address space. */
#include <acl/acl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int IsUntouched(const char* when) {
  long threads = 0;
  long kibibytes = 0;
  char line[256];
  FILE* status = fopen("/proc/self/status", "r");
  while (status != NULL && fgets(line, sizeof line, status) != NULL) {
    if (strncmp(line, "Threads:", 8) == 0) threads = strtol(line + 8, NULL, 10);
    if (strncmp(line, "VmSize:", 7) == 0) kibibytes = strtol(line + 7, NULL, 10);
  }
  if (status != NULL) fclose(status);
  printf("%s: %ld threads, %ld KiB of address space\n", when, threads, kibibytes);
  return threads == 1 && kibibytes < 48 << 10;
}

int main(void) {
  return IsUntouched("loaded") && aclInit(NULL) == 0 && aclrtSetDevice(0) == 0 && IsUntouched("started") ? 0
                                                                                                         : 1;
}

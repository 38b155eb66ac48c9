#include <gtest/gtest.h>

#include "support/device.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return foothill::test::WithDevice(RUN_ALL_TESTS);
}

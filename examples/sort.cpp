// A whole sort program, with foothill.hpp. sort_raw.cpp is the same in the plain API.
#include <iostream>

#include "aclnnop/aclnn_sort.h"
#include "foothill/foothill.hpp"

int main() try {
  const foothill::Device device;
  const foothill::Tensor self(std::vector<float>{2.5, -1, 7, 0});
  const foothill::Tensor values(self.shape(), ACL_FLOAT);
  const foothill::Tensor indices(self.shape(), ACL_INT64);
  foothill::Stream stream;
  launch(stream, aclnnSortGetWorkspaceSize, aclnnSort, self, /*stable=*/true, /*dim=*/0, /*descending=*/false,
         values, indices);
  for (const float value : values.to_vector<float>(stream)) std::cout << value << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}

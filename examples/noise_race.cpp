// A bug that inference servers have shipped: one stream draws the next step's noise while another may still
// be reading this step's. It seldom shows, but the checker finds it on every run:
//
//   FOOTHILL_CHECK=1 ./dev run examples/noise_race.cpp
//   FOOTHILL_CHECK=1 ./dev run examples/noise_race.cpp --fixed
#include <cstdio>
#include <string_view>

#include "aclnnop/aclnn_sort.h"
#include "aclnnop/aclnn_stateless_exponential.h"
#include "foothill/foothill.hpp"

int main(int argc, char** argv) try {
  const bool fixed = argc > 1 && std::string_view(argv[1]) == "--fixed";
  const foothill::Device device;
  const foothill::Tensor seed(std::vector<int64_t>{42});
  const foothill::Tensor offset(std::vector<int64_t>{0});
  const foothill::Tensor noise({4, 1000}, ACL_FLOAT);
  const foothill::Tensor sorted({4, 1000}, ACL_FLOAT);
  const foothill::Tensor order({4, 1000}, ACL_INT64);
  foothill::Stream sampler;
  foothill::Stream generator;
  const foothill::Event drawn;
  const foothill::Event used;

  for (int64_t step = 0; step < 10; ++step) {
    if (fixed) generator.wait(used);  // The fix: the sampler is done with the noise before it is overwritten.
    launch(generator, aclnnStatelessExponentialTensorGetWorkspaceSize, aclnnStatelessExponentialTensor, noise,
           seed, offset, 4 * step, 1.0);
    generator.record(drawn);

    sampler.wait(drawn);
    launch(sampler, aclnnSortGetWorkspaceSize, aclnnSort, noise, true, -1, false, sorted, order);
    sampler.record(used);
  }
  std::printf("the last step chose token %d\n", static_cast<int>(order.to_vector<int64_t>(sampler)[0]));
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}

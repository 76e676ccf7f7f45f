// Usage: york MODEL_FOLDER. Prints p(York) with and without "New" in view.
#include <cmath>
#include <iostream>
#include <permlens/permlens.hpp>

int main(int count, char** words) {
  const permlens::v1::Model model(count > 1 ? words[1] : "bundled-en");
  const std::vector<int> ids = model.encode("New York is a city");
  for (const std::vector<int>& order : {std::vector{3, 4, 5, 1, 2}, {3, 4, 5, 2, 1}})
    std::cout << std::exp(model.run(ids, order).log_prob(2)) << '\n';
}

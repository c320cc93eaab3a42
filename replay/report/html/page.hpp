#pragma once

#include <string>
#include <string_view>

// The page's markup, styles and scripts, between which a report puts its data.

namespace beamcheck::html {

std::string page_before_data();
std::string page_after_data();

/// JSON as an inert element, which the page's scripts find by its id.
std::string data_element(std::string_view id, std::string_view data);

}  // namespace beamcheck::html

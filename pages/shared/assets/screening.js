// The player alone. See screening.py.
import { screenOf } from "pages.shared/screen.js";

export default function (component) {
  screenOf(component).load();
}

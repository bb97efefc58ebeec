// The player alone, in a notebook's frame. See standalone.py.
import { player } from "id3.stage/player.js";

player(document.getElementById("player")).load(JSON.parse(document.getElementById("film").textContent), 0);

export { Dialog } from "./Dialog.js";
export { Checkbox, NumberField, Segments, Select } from "./fields.js";
export { Icon, IconButton } from "./Icon.js";
export { lazy } from "./lazy.js";
export { Menu, MenuButton, type MenuItem } from "./Menu.js";
export { ProblemList } from "./ProblemList.js";
export { useRowWindow } from "./row-window.js";
export { Tabs } from "./Tabs.js";
export { VirtualList } from "./VirtualList.js";

const PATHS = {
  start: "M4 3v10M12 3 7 8l5 5",
  back: "M10.5 3l-5 5 5 5",
  forward: "M5.5 3l5 5-5 5",
  end: "M12 3v10M4 3l5 5-5 5",
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  jump: "M2 11c1-7 10-7 11.5-1M14.5 6.5l-1 3.5-3.5-1",
  close: "M4 4l8 8M12 4l-8 8",
  down: "M4.5 6.5 8 10l3.5-3.5",
  up: "M4.5 9.5 8 6l3.5 3.5",
  maximize: "M9.5 3H13v3.5M13 3 9.5 6.5M6.5 13H3V9.5M3 13l3.5-3.5",
  restore: "M13 6.5H9.5V3M9.5 6.5 13 3M3 9.5h3.5V13M6.5 9.5 3 13",
  collapse: "M4 8h8",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5",
  keyboard: "M1.5 4h13v8h-13zM4 7h.5M7.75 7h.5M11.5 7h.5M5 9.75h6",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  shortcut?: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, shortcut, disabled, onClick }: Props) {
  return (
    <button
      class="quiet square"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      // A button that is disabled outright drops the focus when its own press disables it.
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

// Runs before the first paint, so that what needs a script never flashes in or out.
document.documentElement.classList.add('scripted');

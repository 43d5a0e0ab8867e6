// A scripted site sends an empty body, with the page inside a JSON block.
{
  const page = document.getElementById("pagina");
  if (page?.textContent) {
    /** @type {string} */
    const markup = JSON.parse(page.textContent);
    document.body.innerHTML = markup;
  }
}

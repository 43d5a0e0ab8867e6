image-alt:
  what: A imagem não tem um texto que diga o que ela mostra, nem está marcada como enfeite.
  who: Quem usa leitor de tela ouve só “imagem” ou o nome do arquivo, e perde o aviso que estava no cartaz.
  excludes: [leitor_de_tela]
  fix: Escreva no atributo alt a informação que a imagem transmite. Se ela for só enfeite, deixe o alt vazio.
  example: <img src="cartaz.jpg" alt="Vacinação contra a gripe no sábado, das 8h às 17h">

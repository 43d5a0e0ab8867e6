aria-allowed-attr:
  what: O elemento tem um atributo ARIA que não vale para o tipo dele.
  who: O leitor de tela ignora a informação, ou anuncia um estado que não faz sentido.
  excludes: [leitor_de_tela]
  fix: Retire o atributo, ou use o que cabe ao elemento. Em um link de menu, por exemplo, troque aria-selected por aria-current.
  example: <a href="/saude" aria-current="page">Saúde</a>

aria-allowed-role:
  what: O elemento recebeu um papel que não combina com o que ele é.
  who: O leitor de tela anuncia uma coisa, e o elemento se comporta como outra.
  excludes: [leitor_de_tela]
  fix: Retire o role e use o elemento HTML que já tem essa função.
  example: <li><button type="button">Secretarias</button></li>

aria-braille-equivalent:
  what: O elemento tem um rótulo só para linhas braille, sem o texto comum correspondente.
  who: Quem ouve o leitor de tela, em vez de ler em braille, fica sem o nome.
  excludes: [leitor_de_tela]
  fix: Dê primeiro um nome comum ao elemento. O rótulo em braille só o abrevia.
  example: <button aria-braillelabel="Próx.">Próxima página</button>

aria-conditional-attr:
  what: Um atributo ARIA está em uma situação em que não vale, como aria-checked em uma caixa de marcar do próprio HTML.
  who: O leitor de tela pode anunciar um estado diferente do que aparece na tela.
  excludes: [leitor_de_tela]
  fix: Retire o atributo e deixe o HTML informar o estado.
  example: <label><input type="checkbox" checked> Quero receber avisos</label>

aria-deprecated-role:
  what: O elemento usa um papel ARIA que foi retirado do padrão.
  who: Leitores de tela mais novos podem não reconhecê-lo.
  excludes: [leitor_de_tela]
  fix: Troque-o pelo papel atual, ou por um elemento HTML. No lugar de directory, por exemplo, use uma lista.
  example: <ul><li>Secretaria de Obras</li></ul>

aria-prohibited-attr:
  what: O elemento tem um atributo ARIA que não aceita. O caso comum é aria-label em um div ou span sem papel.
  who: O leitor de tela pode ignorar o texto, e a informação se perde.
  excludes: [leitor_de_tela]
  fix: Escreva o texto na página, ou dê ao elemento um papel que aceite nome.
  example: <span class="icone-telefone" role="img" aria-label="Telefone"></span>

aria-required-attr:
  what: Um componente feito com ARIA não informa algo obrigatório, como se está marcado ou aberto.
  who: Quem usa leitor de tela não sabe em que estado o controle está.
  excludes: [leitor_de_tela]
  fix: Acrescente o atributo que o papel exige, e atualize-o a cada mudança.
  example: <button role="switch" aria-checked="false">Alto contraste</button>

aria-required-children:
  what: Um componente diz ser menu, lista ou conjunto de abas, mas os itens dele não são desse tipo.
  who: O leitor de tela anuncia um componente vazio, ou deixa itens de fora.
  excludes: [leitor_de_tela]
  fix: Dê aos itens o papel correspondente. No menu de um site, o mais simples é retirar role="menu".
  example: <nav><ul><li><a href="/servicos">Serviços</a></li></ul></nav>

aria-required-parent:
  what: Um item diz ser aba, opção ou item de menu, mas não está dentro do componente correspondente.
  who: Quem usa leitor de tela não fica sabendo a que grupo o item pertence, nem quantos há.
  excludes: [leitor_de_tela]
  fix: Ponha o item dentro de um elemento com o papel que ele exige.
  example: |-
    <div role="tablist">
      <button role="tab" aria-selected="true">Cidadão</button>
    </div>

aria-roledescription:
  what: O elemento tem uma descrição de papel, mas nenhum papel a descrever.
  who: Cada leitor de tela o anuncia de um jeito, ou nem o anuncia.
  excludes: [leitor_de_tela]
  fix: Use aria-roledescription só em elementos que tenham papel.
  example: <section aria-label="Destaques" aria-roledescription="carrossel">…</section>

aria-roles:
  what: O atributo role tem um valor que não existe, muitas vezes por erro de digitação ou por ter sido traduzido.
  who: O leitor de tela não consegue dizer o que o elemento é.
  excludes: [leitor_de_tela]
  fix: Use um papel da especificação ARIA, em inglês, ou o elemento HTML equivalente.
  example: <form role="search">…</form>

aria-text:
  what: Um trecho marcado com role="text" contém um link ou um botão.
  who: O leitor de tela lê tudo como texto corrido e não anuncia o controle.
  excludes: [leitor_de_tela]
  fix: Retire role="text" dos trechos que têm controles.
  example: <p>Dúvidas? <a href="/contato">Fale com a prefeitura</a>.</p>

aria-valid-attr:
  what: O nome de um atributo ARIA está escrito errado ou não existe.
  who: O navegador o ignora, e a informação não chega ao leitor de tela.
  excludes: [leitor_de_tela]
  fix: Corrija a grafia. Um erro frequente é escrever aria-labelledby com um só l no meio.
  example: <nav aria-labelledby="titulo-menu">…</nav>

aria-valid-attr-value:
  what: Um atributo ARIA tem um valor que não aceita, ou aponta para um id que não está na página.
  who: O leitor de tela não informa se o menu está aberto, ou fica sem o nome do controle.
  excludes: [leitor_de_tela]
  fix: Use os valores do padrão, como true e false, e confira se os ids citados existem.
  example: |-
    <button aria-expanded="false" aria-controls="menu">Menu</button>
    <ul id="menu" hidden>…</ul>

presentation-role-conflict:
  what: O elemento foi marcado como enfeite, mas recebe foco ou tem atributos ARIA.
  who: O leitor de tela acaba anunciando algo que deveria pular.
  excludes: [leitor_de_tela]
  fix: Se for enfeite, retire o tabindex e os atributos ARIA. Se não for, dê-lhe um nome.
  example: <img src="divisoria.png" alt="">
